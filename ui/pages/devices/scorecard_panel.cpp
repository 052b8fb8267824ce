#include "ui/pages/devices/scorecard_panel.h"

#include "core/text.h"
#include "runner/comparison.h"
#include "runner/suite_tables.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text_table_view.h"

#include <QCheckBox>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QProgressBar>
#include <QTableWidget>

namespace speedlab {
namespace {

/// A cell starts with its speedup, if it has one.
double speedupIn(const std::string& cell) {
    return parseNumber(std::string_view(cell).substr(0, cell.find("×"))).value_or(0);
}

/// Greener with the speedup, red for a slowdown, and bold for the best of its row.
QTableWidgetItem* itemOf(const std::string& cell, double best) {
    auto* item = new QTableWidgetItem(toQt(cell));
    item->setTextAlignment(Qt::AlignCenter);
    if (const double speedup = speedupIn(cell); speedup > 0) {
        const int strength = std::min(qRound(14 * std::abs(std::log2(speedup))), 110);
        item->setBackground(speedup > 1 ? QColor(0x1f, 0xa8, 0x5a, strength)
                                        : QColor(0xe5, 0x48, 0x3d, strength));
        QFont font;
        font.setBold(speedup == best);
        item->setFont(font);
    }
    return item;
}

std::vector<Result> withSpeedups(std::vector<Result> results) {
    applyBaseline(results, "host/serial");
    return results;
}

} // namespace

ScorecardPanel::ScorecardPanel(Workbench& workbench)
    : workbench_(workbench), batch_(workbench.runner()),
      start_(makeButton(
          "Score every device", "score", [this] { batch_.isRunning() ? stop() : start(); }, "primary")),
      quick_(new QCheckBox("Quick, on small sizes")), progress_(new QProgressBar),
      caption_(
          makeParagraph("Every device runs every algorithm, at sizes that are the same on every machine. "
                        "The run is kept on the Results page.",
                        "muted")),
      table_(new QTableWidget) {
    quick_->setObjectName("quickScore");
    table_->setObjectName("scorecard");
    table_->setAccessibleName("Scorecard");
    dressTable(*table_);
    table_->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table_->horizontalHeader()->setMinimumSectionSize(
        fontMetrics().horizontalAdvance("1000× (1000 GFLOP/s)") + 24);
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    progress_->hide();
    QVBoxLayout* column = makeColumn({caption_, table_});
    column->insertLayout(0, makeRow({start_, quick_, progress_, nullptr,
                                     makeButton("Copy", "copyScorecard", [this] { copy(); })}));
    setLayout(column);
    connect(&batch_, &Batch::changed, this, &ScorecardPanel::showResults);
}

void ScorecardPanel::start() {
    if (batch_.isRunning()) {
        return;
    }
    workbench_.attempt([this] {
        const Suite suite = loadSuite("scorecard");
        std::vector<Plan> plans;
        for (const SuiteRun& run : (quick_->isChecked() ? shortFormOf(suite) : suite).runs) {
            plans.push_back(makeSuitePlan(run.setup, workbench_.runner().inventory()).plan);
        }
        runId_.clear();
        batch_.start(plans);
    });
}

void ScorecardPanel::showResults() {
    start_->setText(batch_.isRunning() ? "Stop" : "Score every device");
    quick_->setDisabled(batch_.isRunning());
    progress_->setVisible(batch_.isRunning());
    progress_->setRange(0, static_cast<int>(batch_.pointCount()));
    progress_->setValue(static_cast<int>(batch_.results().size()));

    const std::vector<Result> results = withSpeedups(batch_.results());
    const TextTable scores = scorecardOf(results);
    table_->setColumnCount(static_cast<int>(scores.headings.size()));
    table_->setRowCount(static_cast<int>(scores.rows.size()));
    for (int column = 0; column < table_->columnCount(); ++column) {
        auto* heading = new QTableWidgetItem(toQt(scores.headings[column]));
        if (const Device* device = workbench_.runner().inventory().findDevice(scores.headings[column])) {
            heading->setToolTip(plainTip(toQt(device->name)));
        }
        heading->setTextAlignment(column == 0 ? Qt::AlignLeft : Qt::AlignHCenter);
        table_->setHorizontalHeaderItem(column, heading);
    }
    for (int row = 0; row < table_->rowCount(); ++row) {
        const std::vector<std::string>& cells = scores.rows[row];
        const double best = speedupIn(std::ranges::max(cells, {}, speedupIn));
        table_->setItem(row, 0, new QTableWidgetItem(toQt(cells.front())));
        for (int column = 1; column < table_->columnCount(); ++column) {
            table_->setItem(row, column, itemOf(cells[column], best));
        }
    }
    if (!results.empty()) {
        caption_->setText(toQt(scores.caption));
        runId_ = workbench_.record("Scorecard", results, runId_);
    }
}

void ScorecardPanel::copy() {
    const TextTable scores = scorecardOf(withSpeedups(batch_.results()));
    std::string text = joined(scores.headings, "\t") + '\n';
    for (const std::vector<std::string>& row : scores.rows) {
        text += joined(row, "\t") + '\n';
    }
    QGuiApplication::clipboard()->setText(toQt(text));
}

} // namespace speedlab
