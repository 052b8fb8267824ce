#include "ui/pages/devices/scorecard_panel.h"

#include "core/base/text.h"
#include "report/suite_tables.h"
#include "ui/pages/devices/table_text.h"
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

/// Greener with the speedup, a pale amber for a slowdown, and bold for the best of its row.
QTableWidgetItem* itemOf(const std::string& cell, double speedup, double best) {
    auto* item = new QTableWidgetItem(toQt(cell));
    item->setTextAlignment(Qt::AlignCenter);
    if (speedup > 0) {
        const int strength = std::min(qRound(14 * std::abs(std::log2(speedup))), 110);
        item->setBackground(speedup > 1 ? QColor(0x1f, 0xa8, 0x5a, strength)
                                        : QColor(0xe0, 0xa0, 0x20, std::min(strength, 60)));
        QFont font;
        font.setBold(speedup == best);
        item->setFont(font);
    }
    return item;
}

} // namespace

ScorecardPanel::ScorecardPanel(Workbench& workbench)
    : workbench_(workbench),
      start_(makeButton(
          "Score every device", "score", [this] { isRunning() ? stop() : start(); }, "primary")),
      quick_(new QCheckBox("Quick, on small sizes")), progress_(new QProgressBar),
      caption_(
          makeParagraph("Every device runs every algorithm, at sizes that are the same on every machine. "
                        "The run is kept on the Results page.",
                        "muted")),
      stopped_(makeParagraph({}, "warning")), table_(new QTableWidget) {
    stopped_->setObjectName("scorecardStopped");
    stopped_->hide();
    quick_->setObjectName("quickScore");
    table_->setObjectName("scorecard");
    table_->setAccessibleName("Scorecard");
    dressTable(*table_);
    table_->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table_->horizontalHeader()->setMinimumSectionSize(
        fontMetrics().horizontalAdvance("1000× (1000 GFLOP/s)") + 24);
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    progress_->hide();
    QVBoxLayout* column = makeColumn({caption_, table_, stopped_});
    column->insertLayout(0, makeRow({start_, quick_, progress_, nullptr,
                                     makeButton("Copy", "copyScorecard", [this] { copy(); })}));
    setLayout(column);
}

void ScorecardPanel::start() {
    if (isRunning()) {
        return;
    }
    workbench_.attempt([this] {
        Suite suite = loadSuite("scorecard");
        suite.title = "Scorecard";
        programme_ =
            std::make_unique<Programme>(workbench_, quick_->isChecked() ? shortFormOf(suite) : suite);
        programme_->wantsPictures = false;
        connect(
            programme_.get(), &Programme::stepProgressed, this, [this](std::size_t step, bool hasNewPoints) {
                progress_->setValue(100 * static_cast<int>(step) + programme_->steps()[step].run->percent());
                if (hasNewPoints) {
                    showResults();
                }
            });
        connect(programme_.get(), &Programme::finished, this, &ScorecardPanel::showResults);
        progress_->setRange(0, 100 * static_cast<int>(programme_->steps().size()));
        progress_->setValue(0);
        programme_->start(0, programme_->steps().size());
        showResults();
    });
}

void ScorecardPanel::stop() {
    if (isRunning()) {
        programme_->stop();
    }
}

TextTable ScorecardPanel::scores() const {
    return programme_ ? programme_->summaries().front() : scorecardOf({});
}

void ScorecardPanel::showResults() {
    const TextTable scores = this->scores();
    table_->setColumnCount(static_cast<int>(scores.headings.size()));
    table_->setRowCount(static_cast<int>(scores.rows.size()));
    for (int column = 0; column < table_->columnCount(); ++column) {
        auto* heading = new QTableWidgetItem(toQt(scores.headings[column]));
        heading->setTextAlignment(column == 0 ? Qt::AlignLeft : Qt::AlignHCenter);
        table_->setHorizontalHeaderItem(column, heading);
    }
    for (int row = 0; row < table_->rowCount(); ++row) {
        const std::vector<std::string>& cells = scores.rows[row];
        const auto speedupAt = [&](int column) {
            const auto found = scores.speedups.find({row, column});
            return found == scores.speedups.end() ? 0 : found->second;
        };
        double best = 0;
        for (int column = 1; column < table_->columnCount(); ++column) {
            best = std::max(best, speedupAt(column));
        }
        table_->setItem(row, 0, new QTableWidgetItem(toQt(cells.front())));
        for (int column = 1; column < table_->columnCount(); ++column) {
            table_->setItem(row, column, itemOf(cells[column], speedupAt(column), best));
        }
    }
    markFaults(*table_, scores);
    if (!scores.rows.empty()) {
        caption_->setText(toQt(scores.caption));
    }
    showProgress();
}

void ScorecardPanel::showProgress() {
    const auto done = std::ranges::count_if(programme_->steps(), [](const SuiteRunner::Step& step) {
        return step.run && !step.run->wasStopped();
    });
    const auto all = std::ssize(programme_->steps());
    const bool isStopped = !isRunning() && done < all;
    stopped_->setText(isStopped ? QString("⚠ Stopped after %1 of %2 algorithms.").arg(done).arg(all) : "");
    stopped_->setVisible(isStopped);
    start_->setText(isRunning() ? "Stop" : "Score every device");
    quick_->setDisabled(isRunning());
    progress_->setVisible(isRunning());
}

void ScorecardPanel::copy() {
    QGuiApplication::clipboard()->setText(toQt(tabSeparatedText(scores())));
}

} // namespace speedlab
