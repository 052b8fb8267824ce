#include "comparing/best_rates.h"

#include "core/base/text.h"
#include "problem/catalogue.h"
#include "report/wording.h"

#include <algorithm>
#include <cmath>

namespace speedlab {
namespace {

bool countsBytes(const Result& row) {
    const Algorithm* algorithm = findAlgorithm(row.algorithm);
    return algorithm == nullptr ? !(row.gflops > 0) : algorithm->rate == Algorithm::Rate::Bytes;
}

double rateOfRow(const Result& row) {
    const double rate = (countsBytes(row) ? row.gbytesPerSecond : row.gflops).value_or(0);
    return row.isOk() && std::isfinite(rate) ? rate : 0;
}

std::size_t placeAmong(std::vector<std::string>& known, const std::string& key) {
    const auto place = static_cast<std::size_t>(std::ranges::find(known, key) - known.begin());
    if (place == known.size()) {
        known.push_back(key);
    }
    return place;
}

} // namespace

BestRates bestRatesOf(const std::vector<Result>& results) {
    BestRates best{{.caption =
                        "Each device's highest rate, of any variant at any size. A small size may run from "
                        "the cache, and a GPU needs a large one.",
                    .headings = {"algorithm"},
                    .rows = {}}};
    const bool severalMachines = distinct(results, &Result::machine).size() > 1;
    std::vector<std::string> titles;
    std::vector<std::string> devices{""};
    for (const Result& row : results) {
        if (rateOfRow(row) <= 0) {
            continue;
        }
        const std::size_t column = placeAmong(devices, row.machine + "@" + row.device);
        if (column == best.table.headings.size()) {
            const std::string label = deviceLabelOf(row);
            best.table.headings.push_back(severalMachines && label != row.machine ? row.machine + ": " + label
                                                                                  : label);
        }
        auto& [rate, holder] = best.cells[{placeAmong(titles, row.algorithm + " " + row.precision), column}];
        if (rateOfRow(row) > rate) {
            rate = rateOfRow(row);
            holder = row;
        }
    }
    std::vector<double> highest(titles.size());
    for (const std::string& title : titles) {
        best.table.rows.emplace_back(devices.size()).front() = title;
    }
    for (const auto& [place, cell] : best.cells) {
        highest[place.first] = std::max(highest[place.first], cell.first);
        best.table.rows[place.first][place.second] =
            formatRate(cell.first, countsBytes(cell.second) ? "B/s" : "FLOP/s");
    }
    for (auto& [place, cell] : best.cells) {
        cell.first /= highest[place.first];
    }
    return best;
}

} // namespace speedlab
