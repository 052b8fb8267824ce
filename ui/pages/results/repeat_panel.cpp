#include "ui/pages/results/repeat_panel.h"

#include "comparing/repetition.h"
#include "core/base/text.h"
#include "io/files/reading.h"
#include "ui/controllers/file_paths.h"
#include "ui/controllers/settings.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/series_picker.h"

#include <QFileInfo>
#include <QProgressBar>

namespace speedlab {
namespace {

std::vector<std::string> foldersOfRecentFiles() {
    std::vector<std::string> folders{"."};
    for (const QString& path : Settings().value("recentFiles").toStringList()) {
        folders.push_back(pathFromQt(QFileInfo(path).path()));
    }
    return folders;
}

} // namespace

RepeatPanel::RepeatPanel(Workbench& workbench)
    : workbench_(workbench), button_(makeButton("", "repeat", [this] { isRunning() ? stop() : start(); })),
      devices_(makeChoice("repeatOn", 10)), status_(makeLabel({}, "muted")), progress_(new QProgressBar) {
    devices_->setAccessibleName("Device to repeat on");
    status_->setObjectName("repeatStatus");
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QVBoxLayout* column = makeColumn({status_, progress_, button_, devices_});
    column->setSpacing(6);
    setLayout(column);
    connect(&workbench.runner(), &Runner::discovered, this, &RepeatPanel::listDevices);
    listDevices();
}

void RepeatPanel::listDevices() {
    devices_->clear();
    devices_->addItem("on the same or the best devices", QString());
    for (const Device& device : inListOrder(workbench_.runner().inventory().devices)) {
        devices_->addItem(toQt("on " + device.label), toQt(device.id));
    }
    showState();
}

void RepeatPanel::setSource(const History::Entry& entry, const ResultSet& set) {
    entry_ = entry;
    source_ = set;
    showState();
}

void RepeatPanel::start() {
    emit workbench_.problemsOutdated();
    RepeatRequest request{.folders = foldersOfRecentFiles()};
    if (devices_->currentIndex() > 0) {
        request.on = {devices_->currentData().toString().toStdString()};
    }
    workbench_.attempt([&] {
        const std::string title = entry_.title.toStdString();
        Repetition repetition =
            naming(title, [&] { return repetitionOf(source_, request, workbench_.runner().inventory()); });
        if (!repetition.notes.empty()) {
            workbench_.warn(toQt(joined(repetition.notes, "\n")));
        }
        repetition.suite.name = title;
        repetition.suite.title = title.starts_with("Repeat of ") ? title : "Repeat of " + title;
        programme_ = std::make_unique<Programme>(workbench_, repetition.suite);
        programme_->wantsPictures = false;
        connect(programme_.get(), &Programme::stepProgressed, this, &RepeatPanel::showProgress);
        connect(programme_.get(), &Programme::finished, this, [this, sourceId = entry_.id] {
            showState();
            if (!programme_->historyId().isEmpty()) {
                emit repeated(sourceId, programme_->historyId());
            }
        });
        status_->setText("Starting…");
        progress_->setValue(0);
        programme_->start(0, programme_->steps().size());
    });
    showState();
}

void RepeatPanel::stop() {
    if (programme_) {
        programme_->stop();
    }
}

void RepeatPanel::showProgress(std::size_t step) {
    const std::size_t count = programme_->steps().size();
    const SuiteRunner::Step& moving = programme_->steps()[step];
    progress_->setValue((100 * static_cast<int>(step) + moving.run->percent()) / static_cast<int>(count));
    status_->setText(
        QString("%1, run %2 of %3\n").arg(toQt(moving.setups.front().algorithm)).arg(step + 1).arg(count) +
        moving.run->statusText().section('\n', 0, 0));
}

void RepeatPanel::showState() {
    const bool canStart = !source_.results.empty() && devices_->count() > 1;
    button_->setText(isRunning() ? "Stop" : "Run these cases here");
    button_->setToolTip(isRunning() ? "Finished points are kept (Escape)"
                        : canStart  ? plainTip("Measure the cases of “" + entry_.title +
                                               "” on this machine, and compare the two")
                                    : "");
    button_->setEnabled(isRunning() || canStart);
    devices_->setEnabled(!isRunning() && canStart);
    status_->setVisible(isRunning());
    progress_->setVisible(isRunning());
}

} // namespace speedlab

#include "moc_repeat_panel.cpp"
