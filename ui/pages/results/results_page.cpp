#include "ui/pages/results/results_page.h"

#include "comparing/references.h"
#include "report/charts/chart_of_profile.h"
#include "report/comparison.h"
#include "report/profile_tables.h"
#include "report/wording.h"
#include "ui/pages/results/best_rates_view.h"
#include "ui/pages/results/changes_view.h"
#include "ui/pages/results/repeat_panel.h"
#include "ui/pages/results/run_list.h"
#include "ui/widgets/series_picker.h"
#include "ui/widgets/side_card.h"
#include "ui/widgets/text_table_view.h"

#include <QMenu>

namespace speedlab {
namespace {

/// The first run's baseline, as that of all machines. Empty for a single machine, which keeps its own.
std::string commonBaselineOf(const std::vector<Result>& results) {
    if (distinct(results, &Result::machine).size() < 2) {
        return distinct(results, &Result::algorithm).size() == 1 ? results.front().baseline : "";
    }
    const Result& first = results.front();
    return first.machine + "@" + first.baseline.substr(first.baseline.rfind('@') + 1);
}

/// The points that have a speedup, and would lose it because that baseline lacks their case.
std::size_t pointsLostTo(const std::string& baseline, const std::vector<Result>& results) {
    std::vector<Result> rebased = results;
    applyBaseline(rebased, baseline);
    std::size_t lost = 0;
    for (std::size_t index = 0; index < results.size(); ++index) {
        lost += results[index].speedup && !rebased[index].speedup && !rebased[index].speedupEstimated ? 1 : 0;
    }
    return lost;
}

/// One from another machine, or else the oldest.
SavedRun runToRepeat(const std::vector<SavedRun>& runs) {
    const auto foreign = std::ranges::find_if(runs, [here = Machine::current().label](const SavedRun& run) {
        return run.set.origins.front().machine.label != here;
    });
    return foreign != runs.end() ? *foreign : runs.empty() ? SavedRun{} : runs.front();
}

QString aboutText(const Overlay& overlay) {
    QStringList lines;
    for (const SavedRun& run : overlay.runs) {
        for (const Origin& origin : run.set.origins) {
            lines << toQt(origin.machine.label + ": " + plainHardwareName(origin.machine.cpu));
        }
    }
    lines.removeDuplicates();
    return lines.mid(0, 4).join('\n');
}

} // namespace

ResultsPage::ResultsPage(Workbench& workbench)
    : ChartPage(workbench), runs_(new RunList(workbench)), algorithms_(makeChoice("shownAlgorithm", 10)),
      about_(makeParagraph({}, "muted")), apart_(makeParagraph({}, "warning")),
      repeat_(new RepeatPanel(workbench)), replay_(makeButton(
                                               "Replay", "replay", [this] { run(); }, "primary")),
      rename_(makeButton("Rename", "rename", [this] { runs_->askToRename(); })),
      delete_(makeButton("Delete", "delete", [this] { runs_->askToDelete(); })),
      scorecard_(new TextTableView), profile_(new TextTableView), bestRates_(new BestRatesView),
      changes_(new ChangesView(workbench)) {
    layOutWith(makeSide());
    results().addView("Scorecard", scorecard_);
    results().addView("Profile", profile_);
    results().addView("Best rates", bestRates_);
    results().addView("Changes", changes_);
    results().exports().report = [single = results().exports().report] {
        ExportBar::Report report = single();
        const ReportSection all = report.sections.front();
        if (isProfile(all.results)) {
            return ExportBar::Report{
                "Profile", profileSections(all.results, {}), {profileTable(all.results)}};
        }
        if (const std::vector<std::string> algorithms = distinct(all.results, &Result::algorithm);
            algorithms.size() > 1) {
            report = {.summaries = {scorecardOf(all.results), bestRatesOf(all.results).table}};
            for (const std::string& algorithm : algorithms) {
                std::erase_if(report.sections.emplace_back(ReportSection{all.results}).results,
                              [&algorithm](const Result& row) { return row.algorithm != algorithm; });
            }
        }
        return report;
    };
    connect(runs_, &RunList::choiceChanged, this, &ResultsPage::load);
    connect(algorithms_, &QComboBox::activated, this, &ResultsPage::showAlgorithm);
    connect(&beat_, &QTimer::timeout, this, &ResultsPage::replayMore);
    connect(repeat_, &RepeatPanel::repeated, this,
            [this](const QString& sourceId, const QString& newId) { runs_->select({sourceId, newId}); });
    take({});
}

QPushButton* ResultsPage::makeReferenceButton() {
    QPushButton* button = makeButton("Add a reference", "references", {}, "menu");
    auto* menu = new QMenu(button);
    for (const Reference& reference : references()) {
        menu->addAction(plainCaption(toQt(reference.machine.label + ", measured " + reference.day())), this,
                        [this, path = toQt(reference.path)] { runs_->import({path}, true); })
            ->setObjectName("reference-" + toQt(reference.name));
    }
    button->setMenu(menu);
    button->setToolTip("Lay results that come with Speedlab over the selected run");
    return button;
}

QWidget* ResultsPage::makeSide() {
    QPushButton* import = makeButton(
        "Add a file…", "import",
        [this] {
            runs_->import(
                workbench().chooseFiles({FileRequest::Purpose::OpenMany, "Lay results over the selected run",
                                         "Results (*.json);;All files (*)"}),
                true);
        },
        "quiet");
    import->setToolTip("Lay results from another machine over the selected run");
    apart_->setObjectName("apart");
    replay_->setToolTip("Let the curves grow again, without running anything (Ctrl+R)");
    algorithms_->setAccessibleName("Algorithm");
    QVBoxLayout* column = makeColumn({runs_, makeParagraph("Ctrl-click a second run to compare.", "muted"),
                                      algorithms_, about_, apart_, repeat_});
    if (!references().empty()) {
        column->insertWidget(1, makeReferenceButton());
    }
    column->insertLayout(0, makeRow({makeLabel("SAVED RUNS", "section"), nullptr, import}));
    column->addLayout(makeRow({replay_, rename_, delete_}));
    return new SideCard(column);
}

void ResultsPage::openResults(const QStringList& paths) {
    runs_->import(paths, false);
}

void ResultsPage::load() {
    const std::vector<History::Entry> chosen = runs_->selected();
    rename_->setEnabled(chosen.size() == 1);
    delete_->setEnabled(!chosen.empty());
    loading_ = std::make_unique<QObject>();
    const auto overlay = std::make_shared<Overlay>();
    workbench().inBackground(
        loading_.get(), [overlay, chosen] { *overlay = overlayOf(chosen); },
        [this, overlay] { take(*overlay); });
}

void ResultsPage::take(const Overlay& overlay) {
    loaded_ = overlay.set;
    const QVariant before = algorithms_->currentData();
    algorithms_->clear();
    algorithms_->addItem("All algorithms", QString());
    for (const std::string& algorithm : distinct(loaded_.results, &Result::algorithm)) {
        algorithms_->addItem(algorithmTitle(algorithm), toQt(algorithm));
    }
    const bool several = algorithms_->count() > 2;
    algorithms_->setCurrentIndex(several ? std::max(algorithms_->findData(before), 0) : 0);
    algorithms_->setVisible(several);
    results().setViewOffered(scorecard_, several && !isProfile(loaded_.results));
    results().setViewOffered(profile_, isProfile(loaded_.results));
    profile_->setTable(profileTable(loaded_.results));
    about_->setText(aboutText(overlay));
    replay_->setEnabled(!loaded_.results.empty());
    results().chart().setPlaceholder(
        runs_->count() == 0
            ? "Every run is kept here. Make one on the Compare page, or drop a results file on this window."
        : overlay.problems.empty() ? "Select a run."
                                   : "This run's file is damaged. The others are whole.");
    showAlgorithm();
    scorecard_->setTable(several ? scorecardOf(loaded_.results) : TextTable());
    bestRates_->setResults(loaded_.results);
    results().setViewOffered(bestRates_, !bestRates_->isEmpty() && !isProfile(loaded_.results));
    const SavedRun source = runToRepeat(overlay.runs);
    repeat_->setSource(source.entry, source.set);
    compareTwo(overlay);
    if (const QStringList lines = overlay.problems + overlay.warnings; !lines.empty()) {
        workbench().warn(lines.join('\n'));
    }
}

void ResultsPage::compareTwo(const Overlay& overlay) {
    const QStringList before = std::exchange(compared_, {});
    results().setViewOffered(changes_, overlay.runs.size() == 2);
    if (overlay.runs.size() != 2) {
        return;
    }
    const SavedRun& older = overlay.runs[0];
    const SavedRun& newer = overlay.runs[1];
    compared_ = QStringList{older.entry.id, newer.entry.id};
    changes_->setRuns(older.set, newer.set,
                      {older.entry.title.toStdString(), newer.entry.title.toStdString()});
    // Runs of one machine that share no point complete each other in the charts.
    if (compared_ != before && overlay.set.origins.size() > 1) {
        results().showView(changes_);
    }
}

void ResultsPage::moveOn(int direction) {
    if (algorithms_->isHidden()) {
        ChartPage::moveOn(direction);
    } else {
        algorithms_->setCurrentIndex(
            std::clamp(algorithms_->currentIndex() + direction, 0, algorithms_->count() - 1));
        showAlgorithm();
    }
}

QString ResultsPage::caption() const {
    QStringList titles;
    for (const History::Entry& entry : runs_->selected()) {
        titles << entry.title;
    }
    return titles.join("; ");
}

void ResultsPage::showEvent(QShowEvent* /*event*/) {
    runs_->setInFront(true);
}

void ResultsPage::hideEvent(QHideEvent* /*event*/) {
    runs_->setInFront(false);
}

void ResultsPage::showAlgorithm() {
    beat_.stop();
    shown_ = loaded_;
    if (const std::string wanted = algorithms_->currentData().toString().toStdString(); !wanted.empty()) {
        std::erase_if(shown_.results, [&wanted](const Result& row) { return row.algorithm != wanted; });
    }
    results().reset({});
    const std::string common = commonBaselineOf(shown_.results);
    const std::size_t lost = common.empty() ? 0 : pointsLostTo(common, shown_.results);
    apart_->setText(
        QString("The oldest run lacks the cases of %1 of these points, so each run keeps its own baseline.")
            .arg(lost));
    apart_->setVisible(lost > 0);
    results().setBaseline(lost > 0 ? "" : common);
    results().setResults(shown_);
}

void ResultsPage::run() {
    if (shown_.results.empty()) {
        return;
    }
    ChartOptions options = results().chart().options();
    const bool allGenerated = distinct(shown_.results, &Result::input) == std::vector<std::string>{""};
    options.plannedSizes = allGenerated && distinct(shown_.results, &Result::algorithm).size() == 1
                               ? distinct(shown_.results, &Result::size)
                               : std::vector<std::string>();
    results().reset(options);
    results().chart().setPlaceholder("Replaying…");
    replayed_ = 0;
    beat_.start(540);
}

void ResultsPage::replayMore() {
    // A replay takes about ten seconds at the most.
    constexpr std::size_t mostBeats = 18;
    replayed_ = std::min(replayed_ + shown_.results.size() / mostBeats + 1, shown_.results.size());
    results().setResults(
        {shown_.origins,
         {shown_.results.begin(), shown_.results.begin() + static_cast<std::ptrdiff_t>(replayed_)}});
    if (replayed_ == shown_.results.size()) {
        beat_.stop();
    }
}

void ResultsPage::stop() {
    repeat_->stop();
    if (beat_.isActive()) {
        beat_.stop();
        results().setResults(shown_);
    }
}

} // namespace speedlab
