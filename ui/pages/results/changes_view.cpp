#include "ui/pages/results/changes_view.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "report/charts/series_style.h"
#include "ui/charts/chart_style.h"
#include "ui/controllers/file_paths.h"
#include "ui/controllers/settings.h"
#include "ui/pages/results/bar_table.h"
#include "ui/pages/results/comparison_export.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QDoubleSpinBox>
#include <QEvent>
#include <QHeaderView>

#include <algorithm>
#include <cmath>

namespace speedlab {
namespace {

QColor colourOfChange(Change change) {
    const Theme& theme = Theme::current();
    switch (change) {
    case Change::Broken:
    case Change::Slower:
        return theme.bad;
    case Change::Faster:
        return theme.good;
    case Change::Unclear:
        return theme.warning;
    case Change::Same:
        break;
    }
    return theme.muted;
}

const char* roleOfOutcome(const RunComparison& comparison) {
    return comparison.pairs.empty()                                     ? "warning"
           : std::ranges::any_of(comparison.pairs, &PointPair::isAlarm) ? "bad"
           : comparison.countOf(Change::Faster) > 0                     ? "good"
                                                                        : "";
}

/// How far it lies from 1, either way.
double logDistanceOf(const PointPair& pair) {
    return std::abs(std::log(pair.ratio.value_or(1)));
}

} // namespace

ChangesView::ChangesView(Workbench& workbench)
    : workbench_(workbench), summary_(makeParagraph()), runs_(makeParagraph({}, "muted")),
      differences_(makeParagraph()), table_(new BarTable("pairs")), unmatched_(makeParagraph({}, "muted")),
      threshold_(new QDoubleSpinBox), tools_(new QWidget) {
    summary_->setObjectName("outcome");
    differences_->setObjectName("differences");
    table_->setAccessibleName("Paired points");
    table_->setIconSize({10, 10});
    table_->horizontalHeader()->setStretchLastSection(true);
    threshold_->setObjectName("threshold");
    threshold_->setRange(0, 1000);
    threshold_->setDecimals(1);
    threshold_->setSuffix(" %");
    threshold_->setValue(100 * defaultThreshold);
    threshold_->setToolTip("Times that are closer than this count as the same");
    QLabel* title = makeLabel("&Threshold");
    title->setBuddy(threshold_);
    QPushButton* swap = makeButton(
        "Swap old and new", "swapRuns",
        [this] {
            std::swap(older_, newer_);
            std::swap(names_.older, names_.newer);
            compare();
        },
        "quiet");
    auto* controls = new QWidget;
    controls->setLayout(makeRow(
        {title, threshold_, swap, makeButton("Save…", "saveComparison", [this] { save(); }, "quiet")}));
    putBackstage(controls);
    QHBoxLayout* tools = makeRow({unmatched_, controls});
    tools->setStretch(0, 1);
    tools_->setLayout(tools);
    QVBoxLayout* column = makeColumn({summary_, runs_, differences_, table_, tools_});
    column->setSpacing(4);
    column->setStretchFactor(table_, 1);
    column->addStretch(0);
    setLayout(column);
    connect(threshold_, &QDoubleSpinBox::valueChanged, this, &ChangesView::compare);
}

void ChangesView::setRuns(const ResultSet& older, const ResultSet& newer, const RunNames& names) {
    older_ = older;
    newer_ = newer;
    names_ = names;
    compare();
}

void ChangesView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) {
        QMetaObject::invokeMethod(this, &ChangesView::fillTable, Qt::QueuedConnection);
    }
    QWidget::changeEvent(event);
}

void ChangesView::compare() {
    comparison_ = compareRuns(older_, newer_, threshold_->value() / 100);
    showComparison();
}

void ChangesView::showComparison() {
    constexpr std::size_t mostShown = 4;
    constexpr std::size_t mostInTip = 30;
    const bool hasPairs = !comparison_.pairs.empty();
    summary_->setText(toQt(hasPairs ? comparisonSummary(comparison_)
                                    : whyNothingPairs(comparison_, {"The old run", "The new one"})));
    setRole(summary_, roleOfOutcome(comparison_));
    runs_->setText(toQt("Old: " + runHeading(names_.older, comparison_.olderOrigins) +
                        "\nNew: " + runHeading(names_.newer, comparison_.newerOrigins)));
    differences_->setText(hasPairs
                              ? toQt(joined(differenceLines(comparison_, mostShown), "  |  "))
                              : "Press “Run these cases here” to get points that pair. The tab Best rates "
                                "needs no common case.");
    differences_->setToolTip(hasPairs ? plainTip(toQt(joined(differenceLines(comparison_, mostInTip), "\n")))
                                      : "");
    unmatched_->setText(toQt(unmatchedSentence(comparison_)));
    table_->setVisible(hasPairs);
    tools_->setVisible(hasPairs);
    fillTable();
}

void ChangesView::fillTable() {
    RunComparison gravestFirst = comparison_;
    sortBy(gravestFirst.pairs,
           [](const PointPair& pair) { return std::pair(pair.change, -logDistanceOf(pair)); });
    double reach = std::log(2);
    for (const PointPair& pair : gravestFirst.pairs) {
        reach = std::max(reach, logDistanceOf(pair));
    }
    const TextTable texts = pairsTable(gravestFirst);
    // The bars stand between the verdict and the note.
    constexpr int barColumn = NoteColumn;
    table_->start({"Case", "Series", "Old", "New", "Ratio", "Verdict", "slower  ·  faster", "Note"},
                  texts.rows.size());
    for (std::size_t row = 0; row < texts.rows.size(); ++row) {
        const PointPair& pair = gravestFirst.pairs[row];
        const QColor colour = colourOfChange(pair.change);
        for (std::size_t column = 0; column < NoteColumn; ++column) {
            QTableWidgetItem& cell = table_->put(row, column, texts.rows[row][column],
                                                 column >= OldTimeColumn && column <= RatioColumn);
            if (column == PairSeriesColumn) {
                cell.setData(Qt::DecorationRole,
                             ChartStyle{Theme::current()}.colourOf(seriesStyleOf(pair.newer)));
            } else if (column >= RatioColumn) {
                cell.setForeground(colour);
                cell.setToolTip(plainTip(toQt(texts.caption)));
            }
        }
        QTableWidgetItem& bar = table_->put(row, barColumn, "");
        if (pair.ratio) {
            BarTable::addBar(bar, 0.5, 0.5 + std::log(*pair.ratio) / reach / 2, colour);
        }
        table_->put(row, barColumn + 1, texts.rows[row][NoteColumn]);
    }
    table_->horizontalHeaderItem(barColumn)->setTextAlignment(Qt::Alignment(Qt::AlignCenter));
    table_->resizeColumnsToContents();
}

void ChangesView::save() {
    const CsvStyle style =
        Settings().value("decimalComma").toBool() ? CsvStyle::DecimalComma : CsvStyle::Plain;
    for (const QString& path : workbench_.chooseFiles(
             {FileRequest::Purpose::Save, "Save the comparison",
              "Report (*.html);;Table (*.csv);;Pairs (*.json);;Chart of the ratios (*.png *.pdf *.svg)",
              "comparison.html"})) {
        if (workbench_.attempt([&] { exportComparison(pathFromQt(path), comparison_, names_, style, {}); })) {
            workbench_.tell("Saved " + path);
        }
    }
}

} // namespace speedlab
