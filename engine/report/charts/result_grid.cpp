#include "report/charts/result_grid.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "planning/parameter_sweep.h"
#include "problem/catalogue.h"
#include "report/charts/series_style.h"
#include "report/comparison.h"
#include "report/wording.h"

#include <QRegularExpression>
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>
#include <utility>

namespace speedlab {
namespace {

double sideOf(const std::string& size) {
    const std::vector<std::string> extents = split(size, 'x');
    const bool isSquare = std::ranges::count(extents, extents.front()) == std::ssize(extents);
    return isSquare
               ? static_cast<double>(std::max<std::int64_t>(parseInteger(extents.front()).value_or(0), 0))
               : 0;
}

/// Of a partition; 0 for a whole device or a split.
std::int64_t computeUnitsOf(const Result& row) {
    const auto found = row.parameters.find("compute_units");
    const auto* units = found == row.parameters.end() ? nullptr : std::get_if<std::int64_t>(&found->second);
    return units == nullptr ? 0 : std::max<std::int64_t>(*units, 0);
}

std::string columnKeyOf(const Result& row) {
    return joined({row.algorithm, row.size, caseNameOf(row)}, "\n");
}

ResultGrid::Column sweptColumnOf(const std::string& key, const Result& row) {
    const std::string value = toText(sweptValueOf(row)->value);
    return {key, QString::fromStdString(value), 0, "", parseNumber(value)};
}

/// What tells apart rows that would otherwise share a cell, such as two runs with different tiles.
class Variations {
public:
    explicit Variations(const std::vector<Result>& results) {
        std::map<std::string, const Result*> firsts;
        std::map<std::string, std::string> precisions;
        std::set<std::string> cases;
        for (const Result& row : results) {
            cases.insert(columnKeyOf(row));
            precisionVaries_ |=
                precisions.try_emplace(row.algorithm, row.precision).first->second != row.precision;
            const Result& first =
                *firsts.try_emplace(seriesKeyOf(row) + row.precision + columnKeyOf(row), &row).first->second;
            for (const auto& [name, value] : row.parameters) {
                const auto other = first.parameters.find(name);
                if (row.isOk() && first.isOk() && name != setByUserKey &&
                    (other == first.parameters.end() || other->second != value)) {
                    names_.insert(name);
                }
            }
        }
        oneSize_ = cases.size() == 1;
    }

    /// At a single size, an algorithm's own parameters make cases; all else makes series.
    std::string ofCase(const Result& row) const { return textOf(row, true); }
    std::string ofSeries(const Result& row) const {
        return (precisionVaries_ ? " · " + row.precision : "") + textOf(row, false);
    }

private:
    std::string textOf(const Result& row, bool forCase) const {
        const Algorithm* algorithm = findAlgorithm(row.algorithm);
        std::string text;
        for (const auto& [name, value] : row.parameters) {
            const bool makesCase = oneSize_ && algorithm != nullptr &&
                                   std::ranges::count(algorithm->parameters, name, &Parameter::name) != 0;
            if (names_.contains(name) && makesCase == forCase) {
                text += (forCase ? "\n" : " · ") + name + "=" + toText(value);
            }
        }
        return text;
    }

    std::set<std::string> names_;
    bool precisionVaries_ = false;
    bool oneSize_ = false;
};

QString ownNameOr(const ChartOptions& options, const std::string& key, const QString& usual) {
    const auto own = options.seriesNames.find(key);
    return own == options.seriesNames.end() ? usual : QString::fromStdString(own->second);
}

} // namespace

ResultGrid::ResultGrid(const std::vector<Result>& results, const ChartOptions& options) {
    const Variations variations(results);
    const bool oneAlgorithm = distinct(results, &Result::algorithm).size() == 1;
    if (isOneSweep(results)) {
        sweptName = QString::fromStdString(sweptValueOf(results.front())->name);
    }
    std::map<std::string, std::size_t> columnOf;
    const auto addColumn = [&](const Result& row) {
        const std::string key = columnKeyOf(row) + variations.ofCase(row);
        if (columnOf.try_emplace(key).second) {
            const std::string label =
                (oneAlgorithm ? "" : row.algorithm + "\n") + caseNameOf(row) + variations.ofCase(row);
            const std::string size = label == row.size ? row.size : "";
            columns.push_back(sweptName.isEmpty()
                                  ? Column{key, QString::fromStdString(label), sideOf(size), size}
                                  : sweptColumnOf(key, row));
        }
    };
    std::ranges::for_each(results, addColumn);
    for (const std::string& size : oneAlgorithm ? options.plannedSizes : std::vector<std::string>{}) {
        Result planned = results.front();
        planned.size = size;
        addColumn(planned);
    }
    if (isSweep()) {
        sortBy(columns, &Column::side);
    }
    sortBy(columns, &Column::sweptNumber);
    for (std::size_t index = 0; index < columns.size(); ++index) {
        columnOf[columns[index].key] = index;
    }

    const std::map<std::string, QString> labels = seriesLabels(results, options.seriesNames);
    std::map<std::string, std::size_t> lineOf;
    std::map<std::pair<std::string, std::size_t>, int> repeats;
    std::vector<const Result*> firstRows;
    for (const Result& row : results) {
        const std::size_t column = columnOf.at(columnKeyOf(row) + variations.ofCase(row));
        std::string suffix = variations.ofSeries(row);
        if (const int run = ++repeats[{seriesKeyOf(row) + suffix, column}]; run > 1) {
            suffix += fmt::format(" · run {}", run);
        }
        const std::string key = seriesKeyOf(row) + suffix;
        if (lineOf.try_emplace(key, lines.size()).second) {
            const QString label =
                ownNameOr(options, key, labels.at(seriesKeyOf(row)) + QString::fromStdString(suffix));
            lines.push_back({{key, label, 0, false, options.hidden.contains(key)},
                             std::vector<const Result*>(columns.size())});
            firstRows.push_back(&row);
        }
        lines[lineOf.at(key)].cells[column] = &row;
    }
    const std::vector<int> styles = seriesStylesOf(firstRows);
    for (std::size_t line = 0; line < lines.size(); ++line) {
        lines[line].series.style = styles[line];
    }
}

void ResultGrid::foldPartitions() {
    std::set<std::int64_t> units;
    for (const Line& line : columns.size() == 1 ? lines : std::span<Line>()) {
        units.insert(computeUnitsOf(*line.cells.front()));
    }
    units.erase(0);
    if (units.size() < 2) {
        return;
    }
    foldedCase = columns.front().label.simplified();
    columns.clear();
    for (const std::int64_t count : units) {
        columns.push_back({std::to_string(count), QString::number(count), static_cast<double>(count), ""});
    }
    std::map<QString, std::size_t> lineOf;
    for (Line& line : std::exchange(lines, {})) {
        const Result* row = line.cells.front();
        const std::int64_t count = computeUnitsOf(*row);
        line.series.label.replace(QString::fromStdString(partitionSuffix(count)), ", divided");
        if (lineOf.try_emplace(line.series.label, lines.size()).second) {
            lines.push_back({line.series, std::vector(columns.size(), count == 0 ? row : nullptr)});
        }
        if (count != 0) {
            lines[lineOf.at(line.series.label)]
                .cells[static_cast<std::size_t>(std::distance(units.begin(), units.find(count)))] = row;
        }
    }
}

bool ResultGrid::Column::hasSize(const std::string& other) const {
    return side > 0 && !size.empty() ? sideOf(other) == side : other == size;
}

bool ResultGrid::isSweep() const {
    std::set<double> sides;
    for (const Column& column : columns) {
        sides.insert(column.side);
    }
    return sides.size() > 1 && sides.size() == columns.size() && !sides.contains(0);
}

QString ResultGrid::whereOf(std::size_t column) const {
    const QString start = !sweptName.isEmpty() ? "with " + sweptName + '='
                                               : QString(columns[column].size.empty() ? "on " : "at size ");
    return start + columns[column].label.simplified();
}

std::size_t ResultGrid::focusColumn(const ChartOptions& options) const {
    std::size_t best = 0;
    std::ptrdiff_t most = 0;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        std::ptrdiff_t finished = 0;
        for (const Line& line : lines) {
            const Result* row = line.cells[column];
            if (row != nullptr && caseNameOf(*row) == options.focus &&
                (options.focusAlgorithm.empty() || row->algorithm == options.focusAlgorithm)) {
                return column;
            }
            finished += row != nullptr && row->isOk() && !line.series.isHidden ? 1 : 0;
        }
        if (finished >= most) {
            most = finished;
            best = column;
        }
    }
    return best;
}

} // namespace speedlab
