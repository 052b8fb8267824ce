#include "ui/pages/image/inspector.h"

#include "ui/widgets/controls.h"

#include <QEvent>
#include <QPainter>

namespace speedlab {

Inspector::Inspector()
    : neighbours_(new QWidget), caption_(makeParagraph({}, "muted")), formula_(makeParagraph()) {
    setRole(this, "card");
    formula_->setObjectName("formula");
    formula_->setTextFormat(Qt::RichText);
    neighbours_->installEventFilter(this);
    QVBoxLayout* drawing =
        makeColumn({makeLabel("Neighbours and weights", "section"), neighbours_, caption_});
    drawing->setStretch(1, 1);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(14, 12, 4, 10);
    row->setSpacing(16);
    row->addLayout(drawing, 3);
    row->addWidget(makeScrolling(makeColumn({formula_, nullptr})), 5);
}

void Inspector::explain(PixelExplanation explanation, Rgba found) {
    explanation_ = std::move(explanation);
    found_ = found;
    caption_->setText(explanation_->caption);
    showSteps();
    neighbours_->update();
}

void Inspector::clear() {
    explanation_.reset();
    caption_->clear();
    formula_->clear();
    neighbours_->update();
}

void Inspector::showSteps() {
    const QString written = QString::asprintf(
        "<span style='background:%s'>&nbsp;&nbsp;&nbsp;&nbsp;&nbsp;</span>&nbsp; <b>%d, %d, %d, %d</b>",
        qPrintable(seenOnCard(found_).name()), found_.r, found_.g, found_.b, found_.a);
    formula_->setText(explanation_->steps() + stepText("The device wrote", written));
}

bool Inspector::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Paint && explanation_) {
        QPainter painter(neighbours_);
        explanation_->paint(painter, std::min(neighbours_->width(), neighbours_->height()) - 1);
    } else if (event->type() == QEvent::StyleChange && explanation_) {
        showSteps();
    }
    return QFrame::eventFilter(watched, event);
}

} // namespace speedlab
