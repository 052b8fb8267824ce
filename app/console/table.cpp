#include "app/console/table.h"

#include "app/console/console.h"

#include <algorithm>

namespace speedlab::console {

void Table::add(std::vector<std::string> cells, const std::string& remark) {
    std::ranges::transform(cells, cells.begin(), printable);
    rows_.push_back({std::move(cells), printable(remark)});
}

std::string Table::lineOf(const Row& row, const std::vector<std::size_t>& widths, std::size_t indent) const {
    std::string line(indent, ' ');
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        if (widths[column] > 0) {
            const std::string& cell = row.cells[column];
            const std::string padding(widths[column] - widthOf(cell), ' ');
            line += columns_[column].align == Align::Left ? cell + padding : padding + cell;
            line += "  ";
        }
    }
    line += row.remark;
    line.erase(line.find_last_not_of(' ') + 1);
    return line + "\n";
}

std::string Table::text(std::size_t indent) const {
    std::vector<std::size_t> widths(columns_.size());
    for (const Row& row : rows_) {
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            widths.at(column) = std::max(widths.at(column), widthOf(row.cells[column]));
        }
    }
    Row headings;
    Row rules;
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        const std::string& heading = headings.cells.emplace_back(printable(columns_[column].heading));
        widths[column] = widths[column] == 0 ? 0 : std::max(widths[column], widthOf(heading));
        rules.cells.emplace_back(widths[column], '-');
    }
    std::string lines;
    if (!rows_.empty() && !std::ranges::all_of(headings.cells, &std::string::empty)) {
        lines = lineOf(headings, widths, indent) + lineOf(rules, widths, indent);
    }
    for (const Row& row : rows_) {
        lines += lineOf(row, widths, indent);
    }
    return lines;
}

} // namespace speedlab::console
