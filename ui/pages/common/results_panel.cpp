#include "ui/pages/common/results_panel.h"

#include "report/charts/finding.h"
#include "report/comparison.h"
#include "report/profile.h"
#include "report/wording.h"
#include "ui/pages/common/copies_view.h"
#include "ui/pages/common/series_delegate.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/series_picker.h"
#include "ui/widgets/text_table_view.h"

#include <QEvent>
#include <QHeaderView>
#include <QScrollBar>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>
#include <QTableView>

#include <algorithm>
#include <array>

namespace speedlab {
namespace {

struct ChartTab {
    ChartKind kind;
    const char* title;
    const char* tip;
};

constexpr std::array<ChartTab, chartKinds.rows.size()> chartTabs{
    {{ChartKind::Speedup, "Speedup",
      "How many times as fast as the baseline, with the data already on the device"},
     {ChartKind::SpeedupTotal, "With transfers", "The speedup when upload and download are counted too"},
     {ChartKind::Time, "Time", "The time of one run"},
     {ChartKind::Rate, "Rate", "Operations or bytes a second"},
     {ChartKind::Phases, "Phases", "Upload, compute and download, for the case selected in the table"},
     {ChartKind::Error, "Error", "How far each answer is from the exact one"},
     {ChartKind::Convergence, "Convergence", "The residual at each step, for the case selected in the table"},
     {ChartKind::Roofline, "Roofline", "The points under the devices' measured peaks"}}};

int tabOf(ChartKind kind) {
    return static_cast<int>(std::ranges::find(chartTabs, kind, &ChartTab::kind) - chartTabs.begin());
}

constexpr int chartTabCount = chartTabs.size();

bool isSeries(const Result& row, const std::string& name) {
    return row.series() == name || seriesKeyOf(row) == name;
}

/// A profile has only times and rates, and only a solver has a convergence.
void offerChartTabs(QTabBar& tabs, const std::vector<Result>& results) {
    const bool ofProfile = isProfile(results);
    const auto suitsProfile = [](int tab) {
        return tab == tabOf(ChartKind::Time) || tab == tabOf(ChartKind::Rate);
    };
    if (ofProfile && tabs.currentIndex() < chartTabCount && !suitsProfile(tabs.currentIndex())) {
        tabs.setCurrentIndex(tabOf(ChartKind::Rate));
    }
    const bool iterates =
        tabs.currentIndex() == tabOf(ChartKind::Convergence) ||
        std::ranges::any_of(results, [](const Result& row) { return !row.history.empty(); });
    for (int tab = 0; tab < chartTabCount; ++tab) {
        const bool offered = ofProfile ? suitsProfile(tab) : tab != tabOf(ChartKind::Convergence) || iterates;
        if (tabs.isTabVisible(tab) != offered) {
            tabs.setTabVisible(tab, offered);
        }
    }
}

} // namespace

ResultsPanel::ResultsPanel(Workbench& workbench)
    : tabs_(new QTabBar), views_(new QStackedWidget), chart_(new ChartView), published_(new TextTableView),
      finding_(makeParagraph()), table_(new QTableView), baselines_(makeChoice("baseline", 12)),
      exports_(new ExportBar(workbench, *chart_, [this] { return shown_; })) {
    tabs_->setObjectName("views");
    tabs_->setExpanding(false);
    for (const auto& [kind, title, tip] : chartTabs) {
        tabs_->setTabToolTip(tabs_->addTab(title), tip);
    }
    views_->addWidget(chart_);
    addView("Published", published_);
    addCopiesView();
    finding_->setObjectName("finding");
    setRole(finding_, "finding");
    QVBoxLayout* upper = makeColumn({tabs_, views_, finding_});
    upper->setStretch(1, 1);

    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(makeCard(upper));
    upper->setContentsMargins(12, 4, 12, 10);
    splitter->addWidget(makeTable());
    splitter->setHandleWidth(8);
    splitter->setCollapsible(0, false);
    splitter->setStretchFactor(0, 4);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({506, 121});

    QLabel* baselineTitle = makeLabel("&Baseline");
    baselineTitle->setBuddy(baselines_);
    baselines_->setToolTip("Speedups are over this series. Changing it runs nothing again.");
    QHBoxLayout* bottom = makeRow({baselineTitle, baselines_, nullptr, exports_});
    bottom->setStretch(1, 2);
    for (QWidget* control : QWidgetList{baselineTitle, baselines_, exports_}) {
        putBackstage(control);
    }
    QVBoxLayout* column = makeColumn({splitter});
    column->setStretch(0, 1);
    column->addLayout(bottom);
    setLayout(column);

    connect(tabs_, &QTabBar::currentChanged, this, &ResultsPanel::openTab);
    connect(chart_, &ChartView::labelsEdited, this, &ResultsPanel::showWords);
    connect(baselines_, &QComboBox::activated, this,
            [this] { setBaseline(baselines_->currentData().toString().toStdString()); });
    refresh();
}

QWidget* ResultsPanel::makeTable() {
    table_->setObjectName("points");
    table_->setAccessibleName("Points");
    table_->setModel(&rows_);
    dressTable(*table_);
    putBackstage(table_, Backstage::Table);
    table_->setItemDelegateForColumn(ResultTable::SeriesColumn, new SeriesDelegate(*table_));
    table_->horizontalHeader()->setStretchLastSection(true);
    table_->horizontalHeader()->setResizeContentsPrecision(60);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        ChartOptions options = chart_->options();
        options.focus = table_->selectionModel()->hasSelection() && chosenRow() != nullptr
                            ? caseNameOf(*chosenRow())
                            : "";
        options.focusAlgorithm = options.focus.empty() ? "" : chosenRow()->algorithm;
        chart_->setOptions(options);
        showFinding();
        emit chosenRowChanged();
    });
    return table_;
}

void ResultsPanel::addCopiesView() {
    auto* copies = new CopiesView;
    addView("Copies", copies);
    connect(this, &ResultsPanel::chosenRowChanged, this, [this, copies] {
        copies->setResults(shown_.results, chosenRow(), chart_->options().seriesNames);
        setViewOffered(copies, views_->currentWidget() == copies ||
                                   std::ranges::any_of(shown_.results, CopiesView::hasCopies));
    });
}

void ResultsPanel::addView(const QString& title, QWidget* view) {
    views_->addWidget(view);
    tabs_->addTab(title);
}

void ResultsPanel::setViewOffered(QWidget* view, bool offered) {
    const int tab = chartTabCount + views_->indexOf(view) - 1;
    if (!offered && tabs_->currentIndex() == tab) {
        tabs_->setCurrentIndex(tabs_->isTabVisible(0) ? 0 : tabOf(ChartKind::Rate));
    }
    if (tabs_->isTabVisible(tab) != offered) {
        tabs_->setTabVisible(tab, offered);
    }
}

void ResultsPanel::showView(QWidget* view) {
    setViewOffered(view, true);
    tabs_->setCurrentIndex(chartTabCount + views_->indexOf(view) - 1);
}

void ResultsPanel::openTab(int index) {
    views_->setCurrentIndex(std::max(index - chartTabCount + 1, 0));
    if (index < chartTabCount) {
        chart_->setKind(chartTabs.at(index).kind);
    }
    exports_->setFrontView(index < chartTabCount ? nullptr : views_->currentWidget(), tabs_->tabText(index));
    showFinding();
}

void ResultsPanel::reset(const ChartOptions& options, std::optional<ChartKind> kind) {
    ChartOptions fresh = options;
    fresh.kind = kind.value_or(chart_->options().kind);
    table_->clearSelection();
    recorded_ = {};
    chart_->setResults({});
    chart_->setOptions(fresh);
    if (kind) {
        tabs_->setCurrentIndex(tabOf(*kind));
    }
    refresh();
}

void ResultsPanel::setResults(const ResultSet& set) {
    recorded_ = set;
    refresh();
}

void ResultsPanel::setBaseline(const std::string& baseline) {
    baseline_ = baseline;
    refresh();
}

void ResultsPanel::refresh() {
    shown_ = recorded_;
    std::vector<Result>& results = shown_.results;
    if (std::ranges::any_of(results, [this](const Result& row) { return isSeries(row, baseline_); })) {
        applyBaseline(results, baseline_);
    }
    chart_->setResults(results);
    offerChartTabs(*tabs_, results);
    const std::optional<Published>& published = chart_->options().published;
    setViewOffered(published_, published.has_value());
    published_->setTable(published ? publishedBeside(*published, results) : TextTable{});
    showWords();
    emit chosenRowChanged();
}

void ResultsPanel::showWords() {
    const bool follows = !table_->horizontalHeader()->isSortIndicatorShown() &&
                         table_->verticalScrollBar()->value() == table_->verticalScrollBar()->maximum();
    rows_.setResults(shown_.results, chart_->options().seriesNames);
    fitColumns();
    if (follows) {
        table_->scrollToBottom();
    }
    showFinding();
    listBaselines();
}

void ResultsPanel::showFinding() {
    finding_->setText(findingOf(shown_.results, chart_->options()));
    finding_->setVisible(views_->currentWidget() == chart_ && !finding_->text().isEmpty());
}

void ResultsPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) {
        QMetaObject::invokeMethod(this, &ResultsPanel::fitColumns, Qt::QueuedConnection);
    }
    QWidget::changeEvent(event);
}

void ResultsPanel::fitColumns() {
    const QFontMetrics metrics = table_->fontMetrics();
    table_->verticalHeader()->setDefaultSectionSize(metrics.height() * 3 / 2);
    table_->resizeColumnsToContents();
    const int letter = metrics.averageCharWidth();
    // The view measures only the rows nearby, and no name may be cut short.
    int widestName = 0;
    for (const auto& [key, label] : seriesLabels(shown_.results, chart_->options().seriesNames)) {
        widestName = std::max(widestName, metrics.horizontalAdvance(label));
    }
    table_->setColumnWidth(ResultTable::SeriesColumn, std::max(widestName + 3 * letter, 20 * letter));
    for (int column = ResultTable::CaseColumn; column < ResultTable::CheckColumn; ++column) {
        table_->setColumnHidden(column, !rows_.needsColumn(column));
        table_->setColumnWidth(column, std::max(table_->columnWidth(column) + letter, 9 * letter));
    }
}

void ResultsPanel::listBaselines() {
    const std::vector<Result>& results = shown_.results;
    const bool oneMachine = distinct(results, &Result::machine).size() == 1;
    const std::map<std::string, QString> labels = seriesLabels(results, chart_->options().seriesNames);
    if (baselines_->view()->isVisible()) {
        return;
    }
    baselines_->clear();
    const auto offer = [this](const QString& label, const std::string& name) {
        if (baselines_->findData(toQt(name)) < 0) {
            baselines_->addItem(label, toQt(name));
        }
    };
    for (const Result& row : results) {
        offer(labels.at(seriesKeyOf(row)), oneMachine ? row.series() : seriesKeyOf(row));
    }
    for (const Result& row : results) {
        offer(toQt("Each machine's own " + row.series()), row.series());
    }
    baselines_->setCurrentIndex(results.empty() ? -1 : baselines_->findData(toQt(results.front().baseline)));
    baselines_->view()->setMinimumWidth(std::max(baselines_->view()->sizeHintForColumn(0), 0) + 32);
    baselines_->setEnabled(!results.empty());
}

const Result* ResultsPanel::chosenRow() const {
    if (const QModelIndexList selected = table_->selectionModel()->selectedRows(); !selected.empty()) {
        return &rows_.resultAt(selected.front().row());
    }
    const Result* chosen = nullptr;
    for (const Result& row : shown_.results) {
        if (row.isOk() && (chosen == nullptr || caseNameOf(*chosen) != caseNameOf(row) ||
                           row.computeSeconds < chosen->computeSeconds)) {
            chosen = &row;
        }
    }
    return chosen;
}

} // namespace speedlab

#include "moc_results_panel.cpp"
