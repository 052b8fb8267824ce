#include "report/contest.h"

#include "core/base/lists.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace speedlab {

bool isTrusted(const Result& row) {
    return row.isOk() && row.warnings.empty() && row.computeSeconds > 0;
}

Contest::Contest(const std::vector<Entrant>& entrants, bool withTransfers) : withTransfers_(withTransfers) {
    for (const Entrant& entrant : entrants) {
        if (isTrusted(*entrant.row) && secondsOf(*entrant.row) > 0) {
            ranking_.push_back(entrant);
        }
    }
    sortBy(ranking_, [this](const Entrant& one) { return secondsOf(*one.row); });
    hasDoubtfulLeader_ = hasRivals() && std::ranges::any_of(entrants, [this](const Entrant& one) {
                             return one.row->isOk() && !one.row->warnings.empty() &&
                                    secondsOf(*one.row) < secondsOf(*ranking_.front().row);
                         });
}

double Contest::secondsOf(const Result& row) const {
    return (withTransfers_ ? row.totalSeconds : row.computeSeconds).value_or(0);
}

double Contest::lead() const {
    return secondsOf(*ranking_[1].row) / secondsOf(*ranking_[0].row);
}

bool Contest::lacksSpread() const {
    return ranking_[0].row->sampleSeconds.size() < 2 || ranking_[1].row->sampleSeconds.size() < 2;
}

bool Contest::isSettled() const {
    if (!hasRivals()) {
        return false;
    }
    // A single sample has no spread to go by, so only a wide gap counts.
    if (lacksSpread()) {
        return lead() >= 1.5;
    }
    // Only the compute time has quartiles. A total is taken to vary by the same fraction.
    const auto quartile = [this](const Result& row, Figure seconds) {
        return seconds.value_or(*row.computeSeconds) * secondsOf(row) / *row.computeSeconds;
    };
    const Result& first = *ranking_[0].row;
    const Result& second = *ranking_[1].row;
    // However steady the samples, a device drifts by this much between two points.
    constexpr double drift = 1.02;
    return lead() > drift &&
           quartile(first, first.computeQ3Seconds) < quartile(second, second.computeQ1Seconds);
}

std::string Contest::sentence(const std::string& where) const {
    if (!hasRivals()) {
        return {};
    }
    const std::string start = where + (withTransfers_ ? ", with transfers" : "");
    const std::string& first = ranking_[0].label;
    const std::string& second = ranking_[1].label;
    if (isSettled()) {
        return fmt::format("{}, {} is fastest{}: {}× as fast as {}.", start, first,
                           hasDoubtfulLeader_ ? " of those without a warning" : "", formatFigure(lead()),
                           second);
    }
    return lacksSpread() ? fmt::format("{}, {} leads {} by {}×, but a single sample cannot settle that.",
                                       start, first, second, formatFigure(lead()))
                         : fmt::format("{}, {} and {} are too close to call.", start, first, second);
}

} // namespace speedlab
