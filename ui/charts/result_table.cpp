#include "ui/charts/result_table.h"

#include "core/base/text.h"
#include "report/comparison.h"
#include "report/wording.h"
#include "ui/widgets/theme.h"

#include <QTextDocument>

namespace speedlab {
namespace {

QString figureText(Figure figure, const char* unit) {
    return figure ? QString::fromStdString(formatFigure(*figure) + unit) : QString();
}

QString checkText(const Result& row) {
    std::string text = !row.isOk()            ? toText(row.status) + ": " + row.message
                       : row.warnings.empty() ? "✓ ok"
                                              : "ok, but " + row.warnings.front();
    for (const char* name : {"library", "shares"}) {
        if (const auto found = row.parameters.find(name); row.isOk() && found != row.parameters.end()) {
            text += " · " + toText(found->second);
        }
    }
    return QString::fromStdString(text).simplified();
}

QVariant alignmentOf(int column) {
    const bool isText = column == ResultTable::SeriesColumn || column == ResultTable::CheckColumn;
    return (Qt::AlignVCenter | (isText ? Qt::AlignLeft : Qt::AlignRight)).toInt();
}

QColor checkColourOf(const Result& row) {
    const Theme& theme = Theme::current();
    if (row.isOk()) {
        return row.warnings.empty() ? theme.good : theme.warning;
    }
    return hasFailed(row) ? theme.bad : theme.muted;
}

} // namespace

void ResultTable::setResults(const std::vector<Result>& results,
                             const std::map<std::string, std::string>& seriesNames) {
    const int count = static_cast<int>(results.size());
    const bool grows = count > rowCount();
    const bool shrinks = count < rowCount();
    if (grows) {
        beginInsertRows({}, rowCount(), count - 1);
    } else if (shrinks) {
        beginResetModel();
    }
    results_ = results;
    labels_ = seriesLabels(results, seriesNames);
    manyAlgorithms_ = distinct(results, &Result::algorithm).size() > 1;
    manyPrecisions_ = distinct(results, &Result::precision).size() > 1;
    if (grows) {
        endInsertRows();
    } else if (shrinks) {
        endResetModel();
    }
    if (count > 0) {
        emit dataChanged(index(0, 0), index(count - 1, ColumnCount - 1));
    }
}

bool ResultTable::needsColumn(int column) const {
    return column != SetupColumn ||
           std::ranges::any_of(results_, [](const Result& row) { return row.setupSeconds > 0; });
}

int ResultTable::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(results_.size());
}

int ResultTable::columnCount(const QModelIndex& /*parent*/) const {
    return ColumnCount;
}

QString ResultTable::textOf(const Result& row, int column) const {
    switch (column) {
    case SeriesColumn:
        return labels_.at(seriesKeyOf(row));
    case CaseColumn:
        return QString::fromStdString((manyAlgorithms_ ? row.algorithm + " " : "") + caseNameOf(row) +
                                      (manyPrecisions_ ? " " + row.precision : ""));
    case TimeColumn:
        return row.computeSeconds ? QString::fromStdString(formatSeconds(*row.computeSeconds)) : QString();
    case RateColumn:
        return QString::fromStdString(rateTextOf(row));
    case SpeedupColumn:
        return row.speedupEstimated ? "est. " + figureText(row.speedupEstimated, "×")
                                    : figureText(row.speedup, "×");
    case TotalColumn:
        return figureText(row.speedupTotal, "×");
    case SetupColumn:
        return row.setupSeconds > 0 ? QString::fromStdString(formatSeconds(*row.setupSeconds)) : QString();
    default:
        return checkText(row);
    }
}

QVariant ResultTable::data(const QModelIndex& index, int role) const {
    const Result& row = resultAt(index.row());
    switch (role) {
    case Qt::DisplayRole:
        return textOf(row, index.column());
    case Qt::ToolTipRole:
        return Qt::convertFromPlainText(textOf(row, SeriesColumn) + '\n' + describePoint(row),
                                        Qt::WhiteSpaceNormal);
    case Qt::TextAlignmentRole:
        return alignmentOf(index.column());
    case Qt::ForegroundRole:
        return index.column() == CheckColumn ? checkColourOf(row) : QVariant();
    default:
        return {};
    }
}

QVariant ResultTable::headerData(int section, Qt::Orientation orientation, int role) const {
    const QStringList titles{"Series",  "Case",           "Time",   "Rate",
                             "Speedup", "With transfers", "Set-up", "Check"};
    if (orientation == Qt::Horizontal && role == Qt::DisplayRole) {
        return titles.value(section);
    }
    return role == Qt::TextAlignmentRole ? alignmentOf(section) : QVariant();
}

} // namespace speedlab
