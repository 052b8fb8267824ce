#include "ui/widgets/banner.h"

#include "ui/widgets/controls.h"

#include <QEvent>
#include <QMainWindow>
#include <QProgressBar>

namespace speedlab {

Banner::Banner(Workbench& workbench, QMainWindow& window)
    : QFrame(&window), window_(window), text_(makeParagraph()), progress_(new QProgressBar) {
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
    row->setContentsMargins(12, 1, 8, 1);
    setLayout(row);
    hide();
    window.installEventFilter(this);

    expiry_.setSingleShot(true);
    expiry_.setInterval(8000);
    connect(&expiry_, &QTimer::timeout, this, &QWidget::hide);
    connect(&workbench, &Workbench::messageRaised, this, &Banner::showMessage);
    connect(&workbench, &Workbench::problemsOutdated, this, &QWidget::hide);
    connect(&workbench, &Workbench::loadProgressed, this, &Banner::showLoading);
}

bool Banner::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        place();
    }
    return QFrame::eventFilter(watched, event);
}

void Banner::place() {
    const bool hasMenus = !window_.menuWidget()->isHidden();
    const int room = window_.width();
    const int line = fontMetrics().height();
    // As wide as its longest line, so that it covers no more than it must.
    const int wanted = sizeHint().width() - text_->sizeHint().width() +
                       text_->fontMetrics().size(0, text_->text()).width() + 8;
    const int wide = std::min(wanted, hasMenus ? std::max(room - 20 * line, room / 2) : room - 8 * line);
    const int tall = std::min(heightForWidth(wide), window_.height() / 2);
    setGeometry(hasMenus ? room - wide - 4 : 6 * line, hasMenus ? 1 : window_.height() - tall - 1, wide,
                tall);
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
    raise();
    place();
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
    place();
}

} // namespace speedlab
