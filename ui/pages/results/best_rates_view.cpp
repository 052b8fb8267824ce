#include "ui/pages/results/best_rates_view.h"

#include "report/wording.h"
#include "ui/pages/results/bar_table.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QEvent>
#include <QHeaderView>

namespace speedlab {

BestRatesView::BestRatesView() : caption_(makeParagraph({}, "muted")), table_(new BarTable("bestRates")) {
    table_->setAccessibleName("Best rates");
    setLayout(makeColumn({caption_, table_}));
}

void BestRatesView::setResults(const std::vector<Result>& results) {
    best_ = bestRatesOf(results);
    fill();
}

void BestRatesView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) {
        QMetaObject::invokeMethod(this, &BestRatesView::fill, Qt::QueuedConnection);
    }
    QWidget::changeEvent(event);
}

void BestRatesView::fill() {
    const TextTable& texts = best_.table;
    std::vector<std::string> headings;
    headings.reserve(texts.headings.size());
    for (const std::string& heading : texts.headings) {
        headings.push_back(toQt(heading).replace(": ", "\n").toStdString());
    }
    caption_->setText(toQt(texts.caption + " Point at a rate for its variant and size."));
    table_->start(headings, texts.rows.size());
    for (std::size_t row = 0; row < texts.rows.size(); ++row) {
        table_->put(row, 0, texts.rows[row].front());
        for (std::size_t column = 1; column < headings.size(); ++column) {
            const auto found = best_.cells.find({row, column});
            const double share = found == best_.cells.end() ? 0 : found->second.first;
            QTableWidgetItem& cell = table_->put(row, column, texts.rows[row][column], true);
            if (share > 0) {
                const Result& holder = found->second.second;
                QColor colour = share < 1 ? Theme::current().muted : Theme::current().good;
                colour.setAlpha(60);
                BarTable::addBar(cell, 1 - share, 1, colour);
                cell.setToolTip(plainTip(toQt(holder.variant) + '\n' + describePoint(holder)));
            }
        }
    }
    table_->resizeColumnsToContents();
    for (int column = 0; column < table_->columnCount(); ++column) {
        table_->setColumnWidth(column,
                               std::max(table_->columnWidth(column), 18 * fontMetrics().averageCharWidth()));
    }
}

} // namespace speedlab
