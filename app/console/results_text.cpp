#include "app/console/results_text.h"

#include "app/console/console.h"
#include "app/console/table.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "problem/catalogue.h"
#include "report/comparison.h"
#include "report/profile_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace speedlab::console {
namespace {

using Rows = std::vector<Result>;

std::string secondsText(Figure seconds) {
    return seconds ? formatSeconds(*seconds) : "";
}

std::string figureText(Figure figure, std::string_view unit = "") {
    return figure ? fmt::format("{}{}", formatFigure(*figure), unit) : "";
}

/// Half the distance between the quartiles, as a fraction of the median.
std::string spreadText(const Result& row) {
    if (row.sampleSeconds.size() < 2 || !row.computeQ1Seconds || !row.computeQ3Seconds ||
        !(row.computeSeconds > 0)) {
        return "";
    }
    return fmt::format("±{:.1f}%",
                       50 * (*row.computeQ3Seconds - *row.computeQ1Seconds) / *row.computeSeconds);
}

std::string speedupText(const Result& row) {
    return row.speedupEstimated ? "~" + figureText(row.speedupEstimated, "×") : figureText(row.speedup, "×");
}

/// The answer's figures, and the library that gave them.
std::string remarkOn(const Result& row) {
    std::vector<std::string> parts;
    for (const auto& [name, value] : row.values) {
        const auto* number = std::get_if<double>(&value);
        parts.push_back(name + "=" + (number != nullptr ? fmt::format("{:.9g}", *number) : toText(value)));
    }
    if (const auto library = row.parameters.find("library"); library != row.parameters.end()) {
        parts.push_back(toText(library->second));
    }
    return joined(parts, "  ");
}

/// In the order of their first rows.
template <typename Key>
std::vector<Rows> groupedBy(const Rows& rows, const Key& keyOf) {
    std::map<std::string, std::size_t> places;
    std::vector<Rows> groups;
    for (const Result& row : rows) {
        const auto [place, isNew] = places.try_emplace(keyOf(row), groups.size());
        (isNew ? groups.emplace_back() : groups[place->second]).push_back(row);
    }
    return groups;
}

std::string legendOf(const Rows& rows, bool withMachine) {
    const auto deviceOf = [withMachine](const Result& row) {
        return withMachine ? row.machine + "@" + row.device : row.device;
    };
    Table legend(2);
    for (const Rows& device : groupedBy(rows, deviceOf)) {
        if (!device.front().deviceName.empty()) {
            legend.add({deviceOf(device.front()),
                        device.front().ranOnHost() ? "Host: " + plainHardwareName(device.front().deviceName)
                                                   : deviceLabelOf(device.front())});
        }
    }
    return legend.text(2);
}

std::vector<std::string> figuresOf(const Result& row, bool inBytes) {
    return {secondsText(row.computeSeconds),
            spreadText(row),
            speedupText(row),
            figureText(inBytes ? row.gbytesPerSecond : row.gflops),
            secondsText(row.totalSeconds),
            figureText(row.speedupTotal, "×"),
            row.error ? fmt::format("{:.2g}", *row.error) : "",
            row.setupSeconds > 0 ? secondsText(row.setupSeconds) : ""};
}

std::string tableOf(const Rows& rows, bool withMachine, bool inBytes) {
    using enum Table::Align;
    const bool fromFiles = !rows.front().input.empty();
    Table table({{fromFiles ? "input" : "size", fromFiles ? Left : Right},
                 {"series"},
                 {"status"},
                 {"compute", Right},
                 {"spread", Right},
                 {"speedup", Right},
                 {inBytes ? "GB/s" : "GFLOP/s", Right},
                 {"total", Right},
                 {"speedup", Right},
                 {"error", Right},
                 {"set-up", Right}});
    for (const Rows& sameCase : groupedBy(rows, caseNameOf)) {
        std::string name = caseNameOf(sameCase.front());
        for (const Result& row : sameCase) {
            std::vector<std::string> cells{std::exchange(name, ""),
                                           withMachine ? seriesKeyOf(row) : row.series(), toText(row.status)};
            if (row.isOk()) {
                std::ranges::copy(figuresOf(row, inBytes), std::back_inserter(cells));
            }
            // A compiler's log has many lines, and only the first fits here.
            table.add(cells, row.isOk() ? remarkOn(row) : split(row.message, '\n').front());
        }
    }
    return table.text();
}

std::string sectionOf(const Rows& rows) {
    const Result& first = rows.front();
    const Algorithm* algorithm = findAlgorithm(first.algorithm);
    const bool inBytes = algorithm != nullptr && algorithm->rate == Algorithm::Rate::Bytes;
    const bool withMachine = std::ranges::count(rows, first.machine, &Result::machine) != std::ssize(rows);

    std::set<std::string> baselines;
    for (const Result& row : rows) {
        if (row.speedup || row.speedupEstimated) {
            baselines.insert(row.baseline);
        }
    }
    std::string text = paragraph(fmt::format(
        "{}{}{}", first.algorithm, first.precision.empty() ? "" : " in " + first.precision,
        baselines.empty() ? "" : ", against " + joined({baselines.begin(), baselines.end()}, " and ")));
    text += legendOf(rows, withMachine) + "\n" + tableOf(rows, withMachine, inBytes);
    if (std::ranges::any_of(rows, [](const Result& row) { return row.speedupEstimated.has_value(); })) {
        text += "\n~ estimated from the baseline's last rate, since it was too slow to run\n";
    }
    for (const Rows& same : groupedBy(rows, [](const Result& row) { return row.series() + row.message; })) {
        if (const std::vector<std::string> lines = split(same.front().message, '\n'); lines.size() > 1) {
            text += fmt::format("\n{}:\n", printable(same.front().series()));
            for (const std::string& line : lines) {
                text += "  " + printable(line) + "\n";
            }
        }
    }
    for (const Rows& series : groupedBy(rows, seriesKeyOf)) {
        for (const std::string& warning : series.back().warnings) {
            text += "\n" + paragraph(fmt::format("Warning for {}: {}", series.back().series(), warning));
        }
    }
    if (const std::string winner = winnerSentence(rows); !winner.empty()) {
        text += "\n" + printable(winner) + "\n";
    }
    return text;
}

std::string captionedText(const TextTable& source, Table::Align align) {
    std::vector<Table::Column> columns;
    columns.reserve(source.headings.size());
    for (const std::string& heading : source.headings) {
        columns.push_back({heading, align});
    }
    Table table(columns);
    for (const std::vector<std::string>& row : source.rows) {
        table.add(row);
    }
    return source.rows.empty() ? "" : paragraph(source.caption) + table.text(2) + "\n";
}

std::string profileText(const Rows& rows) {
    std::string text;
    for (const auto& [chart, name] : profileCharts.rows) {
        if (chart != ProfileChart::Arithmetic) {
            text += captionedText(curveTable(chart, rows), Table::Align::Right);
        }
    }
    text += captionedText(profileTable(rows), Table::Align::Left);
    for (const std::string& gap : profileGapsOf(rows)) {
        text += paragraph(printable(gap));
    }
    return text;
}

} // namespace

std::string resultsText(const std::vector<Result>& results) {
    std::vector<std::string> sections;
    for (const Rows& rows : groupedBy(results, [](const Result& row) {
             return isOfProfile(row) ? "" : row.algorithm + "\n" + row.precision;
         })) {
        sections.push_back(isProfile(rows) ? profileText(rows) : sectionOf(rows));
    }
    return sections.empty() ? "No points.\n" : joined(sections, "\n");
}

std::string rankingText(const std::vector<Result>& results, const std::vector<std::string>& seriesIds) {
    // A series stands by its first fault, or else by its last point.
    Rows entries;
    for (const Rows& rows : groupedBy(results, std::mem_fn(&Result::series))) {
        const auto fault = std::ranges::find_if(
            rows, [](const Result& row) { return !row.isOk() && row.status != Status::Skipped; });
        if (std::ranges::count(seriesIds, rows.front().series()) != 0) {
            entries.push_back(fault == rows.end() ? rows.back() : *fault);
        }
    }
    const auto isRanked = [](const Result& row) { return row.isOk() && row.warnings.empty(); };
    sortBy(entries, [&](const Result& row) { return isRanked(row) ? *row.computeSeconds : HUGE_VAL; });
    Table table({{"rank", Table::Align::Right}, {"kernel"}, {"result"}});
    int rank = 0;
    for (const Result& row : entries) {
        const std::string outcome = row.isOk() ? secondsText(row.computeSeconds) : toText(row.status);
        table.add({isRanked(row) ? std::to_string(++rank) : "", row.series(),
                   fmt::format("{} at {}{}", outcome, caseNameOf(row),
                               row.isOk() && !isRanked(row) ? ", with a warning" : "")});
    }
    return entries.size() < 2 ? "" : "\n" + table.text();
}

} // namespace speedlab::console
