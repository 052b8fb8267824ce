#include "ui/widgets/table_sorter.h"

#include "core/base/lists.h"
#include "ui/widgets/controls.h"

#include <QHeaderView>
#include <QRegularExpression>
#include <QTableView>
#include <QTimer>

#include <algorithm>
#include <cmath>

namespace speedlab {
namespace {

/// Each number of a cell, with the words before it.
using CellKey = std::vector<std::pair<QString, double>>;

double factorOfUnit(const QString& unit) {
    if (unit == "min") {
        return 60;
    }
    if (unit.endsWith("iB")) {
        return std::pow(1024.0, QString("KMGTP").indexOf(unit.front()) + 1);
    }
    const qsizetype prefix = unit.isEmpty() ? -1 : QString("nµm kMGTP").indexOf(unit.front());
    return prefix < 0 ? 1 : std::pow(1000.0, prefix - 3);
}

CellKey keyOfCell(QString text) {
    static const QRegularExpression estimate(R"(^(est\.|[~≈+])\s*(?=\d))");
    static const QRegularExpression figure(
        R"(((?:^-)?\d+(?:\.\d+)?(?:e[-+]?\d+)?)(?:\s(min|[KMGTP]iB|[nµm]s|[kMGTP](?:B|\w+/s))\b)?)");
    text = text.trimmed().replace(QChar(0x2212), '-').remove(estimate);
    CellKey key;
    qsizetype end = 0;
    for (const QRegularExpressionMatch& match : figure.globalMatch(text)) {
        key.emplace_back(text.mid(end, match.capturedStart() - end).toCaseFolded(),
                         match.captured(1).toDouble() * factorOfUnit(match.captured(2)));
        end = match.capturedEnd();
    }
    if (end < text.size()) {
        key.emplace_back(text.mid(end).toCaseFolded(), -HUGE_VAL);
    }
    return key;
}

class TableSorter : public QObject {
public:
    explicit TableSorter(QTableView& table) : QObject(&table), table_(table) {
        QHeaderView* headings = table.horizontalHeader();
        headings->setSectionsClickable(true);
        headings->setSortIndicator(-1, Qt::AscendingOrder);
        headings->setSortIndicatorClearable(true);
        // A model is filled cell by cell, and sorted once after that.
        pending_.setSingleShot(true);
        connect(&pending_, &QTimer::timeout, this, &TableSorter::arrange);
        connect(headings, &QHeaderView::sortIndicatorChanged, this, &TableSorter::follow);
    }

private:
    void follow(int column) {
        setRole(table_.horizontalHeader(), column >= 0 ? "sorted" : "");
        table_.horizontalHeader()->setSortIndicatorShown(column >= 0);
        const QAbstractItemModel* model = table_.model();
        model->disconnect(&pending_);
        if (column >= 0) {
            const auto schedule = [this] { pending_.start(); };
            connect(model, &QAbstractItemModel::dataChanged, &pending_, schedule);
            connect(model, &QAbstractItemModel::rowsInserted, &pending_, schedule);
            connect(model, &QAbstractItemModel::modelReset, &pending_, schedule);
        }
        arrange();
        table_.scrollToTop();
    }

    void arrange() {
        const QAbstractItemModel& model = *table_.model();
        const QHeaderView& headings = *table_.horizontalHeader();
        QStringList cells;
        for (int row = 0; row < model.rowCount(); ++row) {
            // A mean stays under the rows that it sums up.
            const bool isMean = model.index(row, 0).data().toString().startsWith("geometric mean");
            cells << (isMean ? QString()
                             : model.index(row, headings.sortIndicatorSection()).data().toString());
        }
        QHeaderView& rows = *table_.verticalHeader();
        int place = 0;
        for (const std::size_t row : sortedCells(cells, headings.sortIndicatorOrder())) {
            rows.swapSections(rows.visualIndex(static_cast<int>(row)), place++);
        }
    }

    QTableView& table_;
    QTimer pending_;
};

} // namespace

std::vector<std::size_t> sortedCells(const QStringList& cells, Qt::SortOrder order) {
    std::vector<CellKey> keys;
    std::ranges::transform(cells, std::back_inserter(keys), keyOfCell);
    const auto kindOf = [](const CellKey& key) {
        return key.empty() ? 2 : key.front().first.isEmpty() ? 0 : 1;
    };
    return sortedOrder(keys.size(), [&](std::size_t one, std::size_t other) {
        if (kindOf(keys[one]) != kindOf(keys[other])) {
            return kindOf(keys[one]) < kindOf(keys[other]);
        }
        const CellKey& first = keys[order == Qt::AscendingOrder ? one : other];
        const CellKey& second = keys[order == Qt::AscendingOrder ? other : one];
        return std::ranges::lexicographical_compare(first, second);
    });
}

void makeSortable(QTableView& table) {
    new TableSorter(table);
}

} // namespace speedlab
