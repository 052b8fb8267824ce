#pragma once

#include "ui/widgets/elided_label.h"
#include "ui/widgets/picture_view.h"

namespace speedlab {

/// A picture under a heading and a few quieter words.
class PicturePane : public QWidget {
public:
    /// `name` is the view's object name.
    PicturePane(const QString& title, const char* name)
        : heading(makeLabel(title)), detail(new ElidedLabel("muted")), view(new PictureView) {
        QFont bold;
        bold.setBold(true);
        heading->setFont(bold);
        detail->setObjectName(QString(name) + "Detail");
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        view->setObjectName(name);
        view->setAccessibleName(title);
        QHBoxLayout* top = makeRow({heading, detail});
        top->setStretch(1, 1);
        QVBoxLayout* column = makeColumn({view});
        column->insertLayout(0, top);
        column->setSpacing(4);
        setLayout(column);
    }

    QLabel* const heading;
    QLabel* const detail;
    PictureView* const view;
};

} // namespace speedlab
