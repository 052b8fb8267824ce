#pragma once

#include "ui/widgets/controls.h"

#include <QEvent>
#include <QPainter>

namespace speedlab {

/// One line of plain text that takes the room it is given, and ends in dots where that is too little.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const char* role = "") {
        setTextFormat(Qt::PlainText);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setRole(this, role);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter(this).drawText(rect(), static_cast<int>(alignment()),
                                fontMetrics().elidedText(text(), Qt::ElideRight, width()));
    }

    bool event(QEvent* event) override {
        if (event->type() == QEvent::ToolTip) {
            setToolTip(plainTip(text()));
        }
        return QLabel::event(event);
    }
};

} // namespace speedlab
