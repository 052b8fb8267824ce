#include "ui/widgets/text_table_view.h"

#include "report/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/table_sorter.h"
#include "ui/widgets/theme.h"

#include <QHeaderView>
#include <QTableWidget>

namespace speedlab {

void dressTable(QTableView& table) {
    table.setEditTriggers(QAbstractItemView::NoEditTriggers);
    table.setSelectionBehavior(QAbstractItemView::SelectRows);
    table.setSelectionMode(QAbstractItemView::SingleSelection);
    table.setTabKeyNavigation(false);
    table.setShowGrid(false);
    table.setWordWrap(false);
    table.setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table.setVerticalScrollMode(QAbstractItemView::ScrollPerItem);
    table.verticalHeader()->hide();
    table.horizontalHeader()->setHighlightSections(false);
    makeSortable(table);
}

void markFaults(QTableWidget& cells, const TextTable& table) {
    QFont bold;
    bold.setBold(true);
    for (const auto& [row, column] : table.faults) {
        QTableWidgetItem* item = cells.item(static_cast<int>(row), static_cast<int>(column));
        item->setFont(bold);
        item->setBackground(Theme::light().bad);
        item->setForeground(Qt::white);
    }
}

TextTableView::TextTableView() : cells_(new QTableWidget), caption_(makeParagraph({}, "muted")) {
    dressTable(*cells_);
    cells_->setObjectName("summaryTable");
    cells_->setAlternatingRowColors(true);
    cells_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    cells_->horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    cells_->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    setLayout(makeColumn({caption_, cells_}));
}

void TextTableView::setTable(const TextTable& table) {
    caption_->setText(toQt(table.caption));
    cells_->setRowCount(static_cast<int>(table.rows.size()));
    cells_->setColumnCount(static_cast<int>(table.headings.size()));
    const auto itemOf = [](const std::vector<std::string>& texts, int column) {
        auto* item = new QTableWidgetItem(shortened(texts[static_cast<std::size_t>(column)]));
        item->setTextAlignment(Qt::AlignVCenter | (column == 0 ? Qt::AlignLeft : Qt::AlignRight));
        return item;
    };
    for (int column = 0; column < cells_->columnCount(); ++column) {
        cells_->setHorizontalHeaderItem(column, itemOf(table.headings, column));
        for (int row = 0; row < cells_->rowCount(); ++row) {
            cells_->setItem(row, column, itemOf(table.rows[static_cast<std::size_t>(row)], column));
        }
    }
    markFaults(*cells_, table);
}

} // namespace speedlab
