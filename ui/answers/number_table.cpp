#include "ui/answers/number_table.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/elided_label.h"

#include <QHeaderView>
#include <QStyledItemDelegate>
#include <QTableView>

#include <algorithm>
#include <cmath>

namespace speedlab {
namespace {

/// A view's header takes memory and time for each of its sections.
constexpr std::size_t mostSections = 100'000;

QString elementText(double value, int digits) {
    const bool isCount = value == std::floor(value) && std::abs(value) < 1e10;
    return isCount ? QString::number(value, 'f', 0) : QString::number(value, 'g', digits);
}

/// Rounds a number to fit its cell, where dots at its end would hide the exponent.
class RoundingDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        const int room = option->rect.width() - 2 * option->fontMetrics.averageCharWidth();
        for (int digits = std::min(static_cast<int>(option->text.size()) - 3, 14);
             digits > 1 && option->fontMetrics.horizontalAdvance(option->text) > room; --digits) {
            option->text = elementText(index.data(Qt::UserRole).toDouble(), digits);
        }
    }
};

class NumberModel : public QAbstractTableModel {
public:
    NumberModel(const Matrix& matrix, QStringList headings, int firstRow, QObject* parent)
        : QAbstractTableModel(parent), matrix_(matrix), headings_(std::move(headings)), firstRow_(firstRow) {
        if (matrix_.rows == 1) {
            std::swap(matrix_.rows, matrix_.columns);
        }
    }

    int rowCount(const QModelIndex& parent) const override { return countOf(matrix_.rows, parent); }
    int columnCount(const QModelIndex& parent) const override { return countOf(matrix_.columns, parent); }

    QVariant data(const QModelIndex& index, int role) const override {
        if (role == Qt::TextAlignmentRole) {
            return (Qt::AlignRight | Qt::AlignVCenter).toInt();
        }
        if (role != Qt::DisplayRole && role != Qt::ToolTipRole && role != Qt::UserRole) {
            return {};
        }
        const double value =
            matrix_.at(static_cast<std::size_t>(index.row()), static_cast<std::size_t>(index.column()));
        return role == Qt::UserRole
                   ? QVariant(value)
                   : elementText(value, matrix_.values.precision() == Precision::F64 ? 15 : 7);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (role != Qt::DisplayRole) {
            return {};
        }
        return orientation == Qt::Vertical ? QString::number(section + firstRow_)
                                           : headings_.value(section, QString::number(section + 1));
    }

private:
    static int countOf(std::size_t extent, const QModelIndex& parent) {
        return parent.isValid() ? 0 : static_cast<int>(std::min(extent, mostSections));
    }

    Matrix matrix_;
    QStringList headings_;
    int firstRow_;
};

} // namespace

QWidget* makeNumberTable(const Matrix& matrix, const QStringList& headings, int firstRow) {
    auto* table = new QTableView;
    table->setObjectName("numbers");
    table->setAccessibleName("The answer's numbers");
    table->setModel(new NumberModel(matrix, headings, firstRow, table));
    table->setItemDelegate(new RoundingDelegate(table));
    table->setTabKeyNavigation(false);
    table->setWordWrap(false);
    if (table->model()->columnCount() == 1 || !headings.empty()) {
        table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    }
    const QFontMetrics metrics = table->fontMetrics();
    table->horizontalHeader()->setDefaultSectionSize(metrics.horizontalAdvance("-0.0000000e-000"));
    table->verticalHeader()->setDefaultSectionSize(metrics.height() * 3 / 2);

    auto* extent = new ElidedLabel("muted");
    extent->setText(std::max(matrix.rows, matrix.columns) > mostSections
                        ? QString("as far as %1; save the answer for all").arg(mostSections)
                        : QString());
    QLabel* heading = makeLabel("Numbers");
    QFont bold;
    bold.setBold(true);
    heading->setFont(bold);
    QHBoxLayout* top = makeRow({heading, extent});
    top->setStretch(1, 1);
    QVBoxLayout* column = makeColumn({table});
    column->insertLayout(0, top);
    column->setSpacing(4);
    auto* pane = new QWidget;
    pane->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    pane->setLayout(column);
    return pane;
}

} // namespace speedlab
