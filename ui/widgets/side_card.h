#pragma once

#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QEvent>

namespace speedlab {

/// The card at a page's left, whose width grows with the type.
class SideCard : public QFrame {
public:
    explicit SideCard(QLayout* content) {
        setRole(this, "card");
        putBackstage(this);
        content->setContentsMargins(12, 12, 12, 12);
        setLayout(content);
        fitWidth();
    }

protected:
    void changeEvent(QEvent* event) override {
        if (event->type() == QEvent::StyleChange) {
            fitWidth();
        }
        QFrame::changeEvent(event);
    }

private:
    void fitWidth() { setFixedWidth(qRound(300 * Theme::current().scale)); }
};

} // namespace speedlab
