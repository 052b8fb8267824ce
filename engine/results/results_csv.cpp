#include "results/results_file.h"

#include "core/base/text.h"
#include "core/messages/result_fields.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace speedlab {
namespace {

/// The cells of one row by column name, written in a style.
class Cells {
public:
    Cells(const Result& result, CsvStyle style) : style_(style) {
        forEachField(result, [this](const char* name, const auto& field) { add(name, field); });
    }

    std::map<std::string, std::string> byColumn;
    /// The columns that every row has, in order.
    std::vector<std::string> fixedColumns;

private:
    std::string cell(const Value& value) const {
        const auto* number = std::get_if<double>(&value);
        if (number == nullptr) {
            return std::holds_alternative<std::string>(value) ? csvText(toText(value)) : toText(value);
        }
        std::string text = std::isfinite(*number) ? toText(value) : "";
        if (style_ == CsvStyle::DecimalComma) {
            std::ranges::replace(text, '.', ',');
        }
        return text;
    }

    void add(const std::string& name, const std::string& text) {
        fixedColumns.push_back(name);
        byColumn[name] = csvText(text);
    }
    void add(const std::string& name, Status status) { add(name, toText(status)); }
    void add(const std::string& /*name*/, const std::vector<double>& /*onlyInJson*/) {}
    /// After all other columns, so that those keep their places.
    void add(const std::string& name, const std::vector<std::string>& sentences) {
        byColumn[name] = csvText(joined(sentences, " | "));
    }
    void add(const std::string& name, const Values& values) {
        for (const auto& [key, value] : values) {
            byColumn[fmt::format("{}.{}", name, key)] = cell(value);
        }
    }
    template <typename T>
    void add(const std::string& name, const std::optional<T>& figure) {
        using Held = std::conditional_t<std::is_same_v<T, std::size_t>, std::int64_t, T>;
        fixedColumns.push_back(name);
        byColumn[name] = figure ? cell(static_cast<Held>(*figure)) : "";
    }

    CsvStyle style_;
};

} // namespace

std::string csvText(std::string text) {
    // A spreadsheet would take these for the start of a formula; an apostrophe keeps them text.
    if (text.find_first_of("=+-@\t\r") == 0) {
        text = fmt::format("'{}", text);
    }
    if (text.find_first_of(",;\"\r\n") == std::string::npos) {
        return text;
    }
    return '"' + joined(split(text, '"'), "\"\"") + '"';
}

std::string resultsToCsv(const std::vector<Result>& results, CsvStyle style) {
    std::vector<Cells> rows;
    std::set<std::string> allColumns;
    for (const Result& result : results) {
        for (const auto& [column, cell] : rows.emplace_back(result, style).byColumn) {
            allColumns.insert(column);
        }
    }
    std::vector<std::string> columns = Cells(Result{}, style).fixedColumns;
    for (const std::string_view group : {"values.", "parameters."}) {
        std::ranges::copy_if(allColumns, std::back_inserter(columns),
                             [group](const std::string& column) { return column.starts_with(group); });
    }
    columns.emplace_back("warnings");

    const auto line = [&](const auto& cellOf) {
        std::vector<std::string> cells(columns.size());
        std::ranges::transform(columns, cells.begin(), cellOf);
        return joined(cells, style == CsvStyle::Plain ? "," : ";") + "\n";
    };
    std::string text = line(csvText);
    for (Cells& row : rows) {
        text += line([&row](const std::string& column) { return row.byColumn[column]; });
    }
    return text;
}

} // namespace speedlab
