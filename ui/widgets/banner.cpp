#include "ui/widgets/banner.h"

#include "ui/widgets/controls.h"

#include <QProgressBar>

namespace speedlab {

Banner::Banner(Workbench& workbench) : text_(makeParagraph()), progress_(new QProgressBar) {
    setObjectName("banner");
    text_->setObjectName("bannerText");
    progress_->setFixedWidth(220);
    QPushButton* close = makeButton(
        "Dismiss", "dismiss",
        [this, &workbench] {
            if (progress_->isVisible()) {
                workbench.cancelLoading();
            }
            hide();
        },
        "quiet");
    QHBoxLayout* row = makeRow({text_, progress_, close});
    row->setStretch(0, 1);
    row->setContentsMargins(12, 5, 8, 5);
    setLayout(row);
    hide();

    expiry_.setSingleShot(true);
    expiry_.setInterval(8000);
    connect(&expiry_, &QTimer::timeout, this, &QWidget::hide);
    connect(&workbench, &Workbench::messageRaised, this, &Banner::showMessage);
    connect(&workbench, &Workbench::problemsOutdated, this, &QWidget::hide);
    connect(&workbench, &Workbench::loadProgressed, this, &Banner::showLoading);
}

void Banner::showMessage(const QString& text, bool isProblem) {
    constexpr int mostLines = 4;
    QStringList lines = text.split('\n');
    if (lines.size() > mostLines + 1) {
        lines = lines.first(mostLines)
                << QString("… and %1 more; point here to see all").arg(lines.size() - mostLines);
    }
    setRole(this, isProblem ? "problem" : "notice");
    text_->setText(lines.join('\n'));
    text_->setToolTip(plainTip(text));
    progress_->hide();
    findChild<QPushButton*>()->setText("Dismiss");
    if (isProblem) {
        expiry_.stop();
    } else {
        expiry_.start();
    }
    show();
}

void Banner::showLoading(const QString& fileName, int percent) {
    if (percent < 0) {
        setVisible(isVisible() && progress_->isHidden());
        return;
    }
    showMessage("Reading " + fileName + "…", false);
    expiry_.stop();
    findChild<QPushButton*>()->setText("Cancel");
    progress_->setValue(percent);
    progress_->show();
}

} // namespace speedlab
