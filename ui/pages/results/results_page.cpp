#include "ui/pages/results/results_page.h"

#include "report/wording.h"
#include "ui/pages/results/run_list.h"
#include "ui/widgets/series_picker.h"
#include "ui/widgets/side_card.h"
#include "ui/widgets/text_table_view.h"

#include <span>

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

QString aboutText(const Overlay& overlay) {
    QStringList lines;
    for (const Origin& origin :
         std::span(overlay.set.origins).first(std::min<std::size_t>(overlay.set.origins.size(), 4))) {
        lines << toQt(origin.machine.label) + ": " + shortened(origin.machine.cpu);
    }
    return lines.join('\n');
}

} // namespace

ResultsPage::ResultsPage(Workbench& workbench)
    : ChartPage(workbench), runs_(new RunList(workbench)), algorithms_(makeChoice("shownAlgorithm", 10)),
      about_(makeParagraph({}, "muted")), replay_(makeButton(
                                              "Replay", "replay", [this] { run(); }, "primary")),
      rename_(makeButton("Rename", "rename", [this] { runs_->askToRename(); })),
      delete_(makeButton("Delete", "delete", [this] { runs_->askToDelete(); })),
      scorecard_(new TextTableView) {
    layOutWith(makeSide());
    results().addView("Scorecard", scorecard_);
    results().exports().report = [single = results().exports().report] {
        ExportBar::Report report = single();
        const ReportSection all = report.sections.front();
        if (const std::vector<std::string> algorithms = distinct(all.results, &Result::algorithm);
            algorithms.size() > 1) {
            report = {.summaries = {scorecardOf(all.results)}};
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
    take({});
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
    replay_->setToolTip("Let the curves grow again, without running anything (Ctrl+R)");
    algorithms_->setAccessibleName("Algorithm");
    QVBoxLayout* column =
        makeColumn({runs_, makeParagraph("Ctrl-click runs to lay them over one another.", "muted"),
                    algorithms_, about_});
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
    results().setViewOffered(scorecard_, several);
    about_->setText(aboutText(overlay));
    replay_->setEnabled(!loaded_.results.empty());
    results().chart().setPlaceholder(
        runs_->count() == 0
            ? "Every run is kept here. Make one on the Compare page, or drop a results file on this window."
        : overlay.problems.empty() ? "Select a run."
                                   : "This run's file is damaged. The others are whole.");
    showAlgorithm();
    scorecard_->setTable(several ? scorecardOf(loaded_.results) : TextTable());
    if (const QStringList lines = overlay.problems + overlay.warnings; !lines.empty()) {
        workbench().warn(lines.join('\n'));
    }
}

void ResultsPage::showAlgorithm() {
    beat_.stop();
    shown_ = loaded_;
    if (const std::string wanted = algorithms_->currentData().toString().toStdString(); !wanted.empty()) {
        std::erase_if(shown_.results, [&wanted](const Result& row) { return row.algorithm != wanted; });
    }
    results().reset({});
    results().setBaseline(commonBaselineOf(shown_.results));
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
    if (beat_.isActive()) {
        beat_.stop();
        results().setResults(shown_);
    }
}

} // namespace speedlab
