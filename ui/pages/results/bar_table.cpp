#include "ui/pages/results/bar_table.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/text_table_view.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace speedlab {
namespace {

constexpr int barEndsRole = Qt::UserRole + 1;
constexpr int barColourRole = Qt::UserRole + 2;

class BarPainter : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        if (const QVariant ends = index.data(barEndsRole); ends.isValid()) {
            const QRectF room = option.rect.adjusted(4, 4, -4, -4);
            const double left = room.left() + room.width() * ends.toPointF().x();
            const double width = room.width() * (ends.toPointF().y() - ends.toPointF().x());
            painter->fillRect(QRectF(left, room.top(), std::max(width, 1.0), room.height()),
                              index.data(barColourRole).value<QColor>());
        }
    }
};

} // namespace

BarTable::BarTable(const char* name) {
    setObjectName(name);
    dressTable(*this);
    setItemDelegate(new BarPainter(this));
}

void BarTable::start(const std::vector<std::string>& headings, std::size_t rows) {
    clear();
    setRowCount(static_cast<int>(rows));
    setColumnCount(static_cast<int>(headings.size()));
    QStringList titles;
    std::ranges::transform(headings, std::back_inserter(titles), toQt);
    setHorizontalHeaderLabels(titles);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() * 3 / 2);
}

QTableWidgetItem& BarTable::put(std::size_t row, std::size_t column, const std::string& text, bool isFigure) {
    auto* cell = new QTableWidgetItem;
    const Qt::Alignment alignment = Qt::AlignVCenter | (isFigure ? Qt::AlignRight : Qt::AlignLeft);
    cell->setText(toQt(text));
    cell->setToolTip(plainTip(cell->text()));
    cell->setTextAlignment(alignment);
    horizontalHeaderItem(static_cast<int>(column))->setTextAlignment(alignment);
    setItem(static_cast<int>(row), static_cast<int>(column), cell);
    return *cell;
}

void BarTable::addBar(QTableWidgetItem& cell, double from, double to, const QColor& colour) {
    cell.setData(barEndsRole, QPointF(std::min(from, to), std::max(from, to)));
    cell.setData(barColourRole, colour);
}

} // namespace speedlab
