#include "ui/pages/common/series_delegate.h"

#include <QHeaderView>
#include <QScrollBar>
#include <QTableView>

namespace speedlab {

SeriesDelegate::SeriesDelegate(QTableView& table) : QStyledItemDelegate(&table), table_(table) {
    // The top row always has its whole name, so scrolling changes more than the rows that come into view.
    connect(table.verticalScrollBar(), &QScrollBar::valueChanged, this,
            [&table] { table.viewport()->update(); });
}

void SeriesDelegate::initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const {
    QStyledItemDelegate::initStyleOption(option, index);
    const qsizetype length = option->text.indexOf(" · ");
    const int top = table_.rowViewportPosition(index.row());
    if (length < 0 || top < table_.rowHeight(index.row())) {
        return;
    }
    const QString above = index.siblingAtRow(table_.rowAt(top - 1)).data().toString();
    if (above.startsWith(option->text.first(length) + " · ")) {
        const QFontMetricsF metrics(option->font);
        const double spaces =
            metrics.horizontalAdvance(option->text.first(length)) / metrics.horizontalAdvance(' ');
        option->text.replace(0, length, QString(qRound(spaces), ' '));
    }
}

} // namespace speedlab
