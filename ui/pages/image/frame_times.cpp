#include "ui/pages/image/frame_times.h"

#include "core/base/text.h"
#include "ui/widgets/elided_label.h"
#include "ui/widgets/theme.h"

#include <numeric>

namespace speedlab {
namespace {

constexpr std::array phaseNames{"Upload", "Kernel", "Download"};
constexpr std::array phaseColours{4, 0, 2};
constexpr int swatchRoom = 18;

} // namespace

FrameTimes::FrameTimes() : total_(new ElidedLabel("title")), verdict_(makeParagraph()), bar_(new QWidget) {
    setRole(this, "card");
    total_->setObjectName("frameTime");
    verdict_->setObjectName("verdict");
    verdict_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    verdict_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    bar_->setFixedHeight(10);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(14, 8, 14, 10);
    grid->setHorizontalSpacing(swatchRoom + 4);
    grid->addWidget(total_, 0, 0, 2, 1);
    grid->setColumnStretch(0, 6);
    for (int phase = 0; phase < 3; ++phase) {
        phases_[phase] = new ElidedLabel;
        phases_[phase]->setObjectName(QString(phaseNames[phase]).toLower() + "Time");
        grid->addWidget(phases_[phase], 0, 1 + phase);
        grid->setColumnStretch(1 + phase, 4);
    }
    grid->addWidget(bar_, 1, 1, 1, 3);
    grid->addWidget(verdict_, 0, 4, 2, 1);
    grid->setColumnStretch(4, 5);
    showMessage("Looking for devices…", "muted");
}

void FrameTimes::setVerdict(const QString& text, const char* role) {
    verdict_->setText(text);
    if (verdict_->property("role") != role) {
        setRole(verdict_, role);
    }
    update();
}

void FrameTimes::showFrame(const Result& result, bool fullyChecked) {
    seconds_ = {*result.uploadSeconds, *result.computeSeconds, *result.downloadSeconds};
    total_->setText(toQt(formatSeconds(*result.totalSeconds)) + " a frame");
    for (int phase = 0; phase < 3; ++phase) {
        const double seconds = seconds_[phase];
        phases_[phase]->setText(phaseNames[phase] +
                                toQt(seconds > 0 ? "  " + formatSeconds(seconds) : "  none"));
    }
    setVerdict(fullyChecked ? "✓ Every pixel checked" : "Spot-checked", fullyChecked ? "good" : "muted");
}

void FrameTimes::showMessage(const QString& text, const char* role) {
    seconds_ = {};
    total_->setText("—");
    for (int phase = 0; phase < 3; ++phase) {
        phases_[phase]->setText(phaseNames[phase]);
    }
    setVerdict(text, role);
}

void FrameTimes::paintEvent(QPaintEvent* event) {
    QFrame::paintEvent(event);
    const Theme& theme = Theme::current();
    const double total = std::reduce(seconds_.begin(), seconds_.end());
    const QRectF bar = bar_->geometry().adjusted(-swatchRoom, 0, 0, 0);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.grid);
    painter.drawRoundedRect(bar, 3, 3);
    double left = bar.left();
    for (int phase = 0; phase < 3; ++phase) {
        const QRectF label = phases_[phase]->geometry();
        const double width = total > 0 ? bar.width() * seconds_[phase] / total : 0;
        painter.setBrush(theme.seriesColour(phaseColours[phase]));
        painter.drawRoundedRect(QRectF(label.left() - swatchRoom, label.center().y() - 6, 12, 12), 3, 3);
        painter.drawRoundedRect(QRectF(left, bar.top(), std::max(width - 2, 0.0), bar.height()), 3, 3);
        left += width;
    }
}

} // namespace speedlab
