#include "ui/pages/image/race_view.h"

#include "core/base/text.h"

#include <QMenu>
#include <QProgressBar>

namespace speedlab {
namespace {

constexpr int mostLanes = 6;

QString standingOf(const Race& race, const Race::Lane& lane) {
    if (!lane.trouble.empty() || lane.frames == 0) {
        return lane.trouble.empty() ? "Ready" : toQt(lane.trouble);
    }
    const double pace = lane.seconds / lane.frames;
    double slowest = pace;
    for (const Race::Lane& other : race.lanes()) {
        slowest = std::max(slowest, other.frames > 0 ? other.seconds / other.frames : 0);
    }
    constexpr std::array<const char*, mostLanes> places{"1st", "2nd", "3rd", "4th", "5th", "6th"};
    QStringList parts{toQt(formatSeconds(pace)) + " a frame"};
    if (lane.hasFinished()) {
        parts.prepend(places.at(race.placeOf(lane) - 1));
    }
    if (slowest > pace) {
        parts << toQt(formatFigure(slowest / pace)) + "× as fast as the slowest";
    }
    return parts.join(" · ");
}

} // namespace

RaceView::RaceView(Workbench& workbench, std::function<Setup()> setup)
    : workbench_(workbench), setup_(std::move(setup)), race_(workbench.runner()), menu_(new QMenu(this)),
      start_(makeButton(
          "Start the race", "startRace", [this] { race_.isRunning() ? stop() : start(); }, "primary")),
      grid_(new QGridLayout) {
    QPushButton* choose = makeButton("Who races", "entrants", {}, "menu");
    choose->setMenu(menu_);
    QHBoxLayout* bottom = makeRow(
        {start_, choose,
         makeParagraph("They take turns, so none slows another. Each advances by its own time for a frame, "
                       "transfers included.",
                       "muted")});
    bottom->setStretch(2, 1);
    grid_->setSpacing(12);
    QVBoxLayout* column = makeColumn({});
    column->setSpacing(14);
    column->addLayout(grid_, 1);
    column->addLayout(bottom);
    setLayout(column);

    connect(&workbench.runner(), &Runner::discovered, this, &RaceView::listEntrants);
    connect(&race_, &Race::changed, this, &RaceView::showStandings);
    connect(&race_, &Race::frameDone, this, &RaceView::showFrame);
}

void RaceView::showFrame(std::size_t lane, const Image& answer) {
    PictureView* view = tracks_[lane].pane->view;
    if (setup_().algorithm == "rotate") {
        view->setPicture(answer);
        return;
    }
    // Every frame of a convolution looks the same, so the answer is uncovered as the lane advances.
    const Image shown(answer.width, answer.height);
    const std::size_t uncovered =
        answer.height * race_.lanes()[lane].frames / Race::framesInRace * answer.width;
    std::copy_n(answer.pixels.begin(), uncovered, shown.pixels.begin());
    const Array<Rgba>& before = view->picture().pixels;
    std::copy(before.begin() + uncovered, before.end(), shown.pixels.begin() + uncovered);
    view->setPicture(shown);
}

void RaceView::listEntrants() {
    const Inventory& inventory = workbench_.runner().inventory();
    const Device* best = inventory.bestKernelDevice();
    const bool fewDevices = inventory.devices.size() <= 3;
    menu_->clear();
    for (const Device& device : inListOrder(inventory.devices)) {
        menu_->addSeparator();
        for (const VariantInfo& variant : inventory.variantsOf(device.backend, setup_().algorithm)) {
            const QString series = toQt(device.id + "/" + variant.name);
            QAction* action = menu_->addAction(plainCaption(toQt(device.label + " · " + variant.name)), this,
                                               &RaceView::lineUp);
            action->setData(QStringList{series, toQt(device.label + " · " + variant.name)});
            action->setCheckable(true);
            action->setVisible(variant.unavailable.empty());
            const bool fillsLane =
                variant.role() == Role::Threaded ||
                (variant.role() == Role::Naive && best != nullptr && device.id == best->id);
            action->setChecked(entrants().size() < mostLanes &&
                               (variant.role() == Role::Serial || variant.role() == Role::Tuned ||
                                (fewDevices && fillsLane)));
        }
    }
    lineUp();
}

QList<QAction*> RaceView::entrants() const {
    QList<QAction*> chosen = menu_->actions();
    chosen.removeIf([](const QAction* action) { return !action->isChecked(); });
    return chosen;
}

void RaceView::lineUp() {
    for (const Track& track : std::exchange(tracks_, {})) {
        delete track.pane;
    }
    race_.start({});
    const QList<QAction*> chosen = entrants();
    for (QAction* action : menu_->actions()) {
        action->setEnabled(action->isChecked() || chosen.size() < mostLanes);
    }
    const std::vector<Input> inputs = setup_().inputs;
    const int columns = chosen.size() > 4 ? 3 : 2;
    for (int lane = 0; lane < chosen.size(); ++lane) {
        const QStringList names = chosen[lane]->data().toStringList();
        const Track track{new PicturePane(names.back(), "lane"), new QProgressBar, new ElidedLabel};
        track.pane->view->setPicture(inputs.empty() ? Image() : std::get<Image>(inputs.front().data));
        track.pane->view->setFocusPolicy(Qt::NoFocus);
        track.progress->setRange(0, Race::framesInRace);
        track.standing->setObjectName("standing");
        track.standing->setText("Ready");
        track.pane->layout()->addWidget(track.progress);
        track.pane->layout()->addWidget(track.standing);
        grid_->addWidget(track.pane, lane / columns, lane % columns);
        tracks_.push_back(track);
    }
    start_->setEnabled(!chosen.empty() && !inputs.empty());
}

void RaceView::start() {
    lineUp();
    if (!start_->isEnabled()) {
        return;
    }
    Setup setup = setup_();
    setup.on.clear();
    for (const QAction* entrant : entrants()) {
        setup.on.push_back(entrant->data().toStringList().front().toStdString());
    }
    workbench_.attempt([&] { race_.start(makePlan(setup, workbench_.runner().inventory())); });
}

void RaceView::showStandings() {
    start_->setText(race_.isRunning() ? "Stop the race" : "Start the race");
    for (std::size_t index = 0; index < race_.lanes().size(); ++index) {
        const Race::Lane& lane = race_.lanes()[index];
        const Track& track = tracks_[index];
        track.progress->setValue(lane.frames);
        track.standing->setText(standingOf(race_, lane));
        const bool won = lane.hasFinished() && race_.placeOf(lane) == 1;
        if (lane.hasFinished() || !lane.trouble.empty()) {
            setRole(track.standing, !lane.trouble.empty() ? "bad" : won ? "good" : "");
        }
    }
}

void RaceView::showEvent(QShowEvent* /*event*/) {
    if (race_.lanes().empty()) {
        lineUp();
    }
}

void RaceView::hideEvent(QHideEvent* /*event*/) {
    stop();
}

} // namespace speedlab
