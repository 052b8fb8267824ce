#pragma once

#include <string>
#include <vector>

namespace speedlab::console {

/// Text in aligned columns. A column without any content is left out, with its heading.
class Table {
public:
    enum class Align { Left, Right };
    struct Column {
        std::string heading;
        Align align = Align::Left;
    };

    explicit Table(std::vector<Column> columns) : columns_(std::move(columns)) {}
    /// Without headings.
    explicit Table(std::size_t columnCount) : columns_(columnCount) {}

    /// Missing cells are empty. A remark follows the row's last cell, and widens no column.
    void add(std::vector<std::string> cells, const std::string& remark = {});
    std::string text(std::size_t indent = 0) const;

private:
    struct Row {
        std::vector<std::string> cells;
        std::string remark{};
    };

    std::string lineOf(const Row& row, const std::vector<std::size_t>& widths, std::size_t indent) const;

    std::vector<Column> columns_;
    std::vector<Row> rows_;
};

} // namespace speedlab::console
