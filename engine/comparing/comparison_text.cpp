#include "comparing/comparison_text.h"

#include "comparing/cases.h"
#include "comparing/differences.h"
#include "core/base/text.h"
#include "planning/parameter_sweep.h"
#include "report/comparison.h"
#include "report/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace speedlab {
namespace {

std::string pointsText(std::size_t count) {
    return fmt::format("{} point{}", count, count == 1 ? "" : "s");
}

std::string outcomeInWords(const RunComparison& comparison) {
    const bool anySlower = comparison.countOf(Change::Slower) > 0;
    const bool anyFaster = comparison.countOf(Change::Faster) > 0;
    if (comparison.countOf(Change::Broken) > 0) {
        return "The new run has broken points";
    }
    if (anySlower && anyFaster) {
        return "The new run is slower in places, and faster in others";
    }
    if (anySlower || anyFaster) {
        const Change change = anySlower ? Change::Slower : Change::Faster;
        return fmt::format("The new run is {}{}", changes.nameOf(change),
                           2 * comparison.countOf(change) > comparison.pairs.size() ? "" : " in places");
    }
    return comparison.countOf(Change::Unclear) == 0 ? "The runs are equally fast"
                                                    : "No difference is certain";
}

/// A regression seldom makes other points faster, and noise does. So the largest gain shows how far noise may
/// go.
std::string noiseAdvice(const RunComparison& comparison) {
    if (comparison.countOf(Change::Slower) == 0 || comparison.countOf(Change::Faster) == 0 ||
        !differencesOf(comparison).empty()) {
        return {};
    }
    double largestGain = 1;
    for (const PointPair& pair : comparison.pairs) {
        largestGain = std::max(largestGain, pair.change == Change::Faster ? *pair.ratio : 1);
    }
    return fmt::format(" Points moved both ways under the same settings, as noise makes them: "
                       "a slowdown of up to {:.0f}% may be no more than that.",
                       100 * (largestGain - 1));
}

std::string timeOrStatus(const Result& row) {
    return row.isOk() && row.computeSeconds ? formatSeconds(*row.computeSeconds) : toText(row.status);
}

template <typename Describe>
std::string distinctText(const std::vector<Result>& rows, const Describe& describe) {
    constexpr std::size_t most = 4;
    std::vector<std::string> parts;
    for (const Result& row : rows) {
        if (std::string part = describe(row); std::ranges::count(parts, part) == 0 && parts.size() <= most) {
            parts.push_back(parts.size() == most ? "…" : part);
        }
    }
    return joined(parts, "; ");
}

std::string settingsInWords(const Result& row) {
    std::string text = fmt::format("{} {} in {}", row.algorithm, caseNameOf(row), row.precision);
    for (const auto& [name, value] : algorithmSettingsOf(row)) {
        text += fmt::format(", {}={}", name, toText(value));
    }
    return text + (row.inputSha256.empty() ? "" : ", content " + row.inputSha256.substr(0, 8));
}

} // namespace

std::string runHeading(const std::string& name, const std::vector<Origin>& origins) {
    std::vector<std::string> parts;
    for (const Origin& origin : origins) {
        if (!origin.machine.label.empty() && origin.machine.label != name) {
            parts.push_back(origin.machine.label);
        }
    }
    if (const std::string date = origins.empty() ? "" : origins.front().machine.date; date.size() >= 16) {
        parts.push_back(fmt::format("{} {} UTC", date.substr(0, 10), date.substr(11, 5)));
    }
    return parts.empty() ? name : fmt::format("{} ({})", name, joined(parts));
}

std::string comparisonSummary(const RunComparison& comparison) {
    std::vector<std::string> counts;
    for (const auto& [change, name] : changes.rows) {
        if (const std::size_t count = comparison.countOf(change); count > 0) {
            counts.push_back(fmt::format("{} {}", count, name));
        }
    }
    std::string text = fmt::format("{}: {}, of {}.", outcomeInWords(comparison), joined(counts),
                                   pointsText(comparison.pairs.size()));
    if (const Figure mean = comparison.geometricMean()) {
        text += fmt::format(" By the geometric mean it is {}× as fast as the old one.", formatFigure(*mean));
    }
    return text + noiseAdvice(comparison);
}

std::vector<std::string> differenceLines(const RunComparison& comparison, std::size_t most) {
    const std::vector<Difference> differences = differencesOf(comparison);
    std::vector<std::string> lines;
    for (const Difference& one : differences) {
        if (lines.size() == most && differences.size() > most + 1) {
            lines.push_back(fmt::format("{} more differences", differences.size() - most));
            break;
        }
        lines.push_back(fmt::format("Changed {}: {} → {}", one.subject, one.older, one.newer));
    }
    return lines.empty() ? std::vector<std::string>{"The machine, drivers and settings are the same."}
                         : lines;
}

std::string unmatchedSentence(const RunComparison& comparison) {
    std::vector<std::string> parts;
    for (const auto& [side, rows] :
         {std::pair("old", &comparison.onlyOlder), std::pair("new", &comparison.onlyNewer)}) {
        if (!rows->empty()) {
            parts.push_back(fmt::format("Only in the {} run: {} ({}).", side, pointsText(rows->size()),
                                        casesInWords(*rows)));
        }
    }
    return joined(parts, " ");
}

std::string whyNothingPairs(const RunComparison& comparison, const RunNames& names) {
    const std::vector<Result>& older = comparison.onlyOlder;
    const std::vector<Result>& newer = comparison.onlyNewer;
    if (older.empty() || newer.empty()) {
        return (older.empty() ? names.older : names.newer) + " holds no points.";
    }
    const auto sharing = [](std::vector<Result> rows, const std::vector<Result>& others, const auto& keyOf) {
        std::set<std::string> keys;
        std::ranges::transform(others, std::inserter(keys, keys.end()), keyOf);
        std::erase_if(rows, [&](const Result& row) { return !keys.contains(keyOf(row)); });
        return rows;
    };
    const auto sentence = [&names](const char* cause, const std::string& first, const std::string& second) {
        return fmt::format("The runs have nothing in common, since {}. {} has {}. {} has {}.", cause,
                           names.older, first, names.newer, second);
    };
    if (const std::vector<Result> alike = sharing(older, newer, computationKeyOf); !alike.empty()) {
        const auto series = [](const Result& row) { return deviceLabelOf(row) + " · " + row.variant; };
        const std::string first = distinctText(alike, series);
        const std::string second = distinctText(sharing(newer, older, computationKeyOf), series);
        return sentence(first == second ? "a problem file's settings differ" : "their series differ", first,
                        second);
    }
    const auto placeOf = [](const Result& row) { return row.algorithm + "\n" + caseNameOf(row); };
    if (const std::vector<Result> alike = sharing(older, newer, placeOf); !alike.empty()) {
        return sentence("their precisions, settings or inputs differ", settingsInWords(alike.front()),
                        settingsInWords(sharing(newer, {alike.front()}, placeOf).front()));
    }
    const auto algorithmOfRow = [](const Result& row) { return row.algorithm; };
    if (const std::vector<Result> alike = sharing(older, newer, algorithmOfRow); !alike.empty()) {
        const bool hasSweep = sweptValueOf(alike.front()) || sweptValueOf(newer.front());
        return sentence(hasSweep ? "their sizes or sweeps differ" : "their sizes or inputs differ",
                        casesInWords(alike), casesInWords(sharing(newer, older, algorithmOfRow)));
    }
    return sentence("their algorithms differ", casesInWords(older), casesInWords(newer));
}

std::string seriesNameOf(const PointPair& pair) {
    const std::string older = deviceLabelOf(pair.older);
    const std::string newer = deviceLabelOf(pair.newer);
    return fmt::format("{}{} · {}", pair.isOneDevice || older == newer ? "" : older + " → ", newer,
                       pair.newer.variant);
}

std::string noteOn(const PointPair& pair) {
    std::vector<std::string> parts =
        pair.isOneDevice ? changedParameters(pair.older, pair.newer) : std::vector<std::string>();
    if (!pair.reason.empty()) {
        parts.insert(parts.begin(), pair.reason);
    }
    if (pair.newer.isOk() && pair.older.warnings.empty() && !pair.newer.warnings.empty()) {
        parts.push_back("now with a warning: " + pair.newer.warnings.front());
    }
    return joined(parts, "; ");
}

std::vector<Result> ratioRows(const RunComparison& comparison) {
    std::vector<Result> rows;
    rows.reserve(comparison.pairs.size());
    for (const PointPair& pair : comparison.pairs) {
        Result& row = rows.emplace_back(pair.newer);
        row.baseline = "the same point in the old run";
        row.speedup = pair.ratio;
        row.speedupTotal = row.speedupEstimated = std::nullopt;
    }
    return rows;
}

TextTable pairsTable(const RunComparison& comparison) {
    TextTable table{.caption = fmt::format(
                        "The ratio is the old time over the new, so above 1 is faster. A verdict of faster "
                        "or slower needs a gap of over {:g}%, and quartiles that do not overlap.",
                        100 * comparison.threshold),
                    .headings = {"case", "series", "old", "new", "ratio", "verdict", "note"},
                    .rows = {}};
    for (const PointPair& pair : comparison.pairs) {
        table.rows.push_back({computationNameOf(pair.newer), seriesNameOf(pair), timeOrStatus(pair.older),
                              timeOrStatus(pair.newer), pair.ratio ? formatFigure(*pair.ratio) + "×" : "",
                              changes.nameOf(pair.change), noteOn(pair)});
    }
    return table;
}

} // namespace speedlab
