#include "report/comparison.h"

#include "core/base/text.h"
#include "planning/parameter_sweep.h"
#include "problem/catalogue.h"
#include "report/contest.h"
#include "report/sweep_sentence.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace speedlab {
namespace {

/// Rows with the same key stand at the same place on a chart.
std::string caseKeyOf(const Result& row) {
    return joined({row.algorithm, row.precision, row.size, caseNameOf(row)}, "\n");
}

/// All that decides what was computed, besides the case: the input's content and the algorithm's parameters.
std::string conditionsOf(const Result& row) {
    std::vector<std::string> parts;
    if (!row.inputSha256.empty()) {
        parts.push_back("content " + row.inputSha256.substr(0, 12));
    }
    const Algorithm* algorithm = findAlgorithm(row.algorithm);
    for (const auto& [name, value] : row.parameters) {
        if (name == "seed" || (algorithm != nullptr &&
                               std::ranges::count(algorithm->parameters, name, &Parameter::name) != 0)) {
            parts.push_back(name + "=" + toText(value));
        }
    }
    return joined(parts, " ");
}

Figure ratio(Figure baseline, Figure own) {
    return baseline && own && *baseline > 0 && *own > 0 ? Figure(*baseline / *own) : std::nullopt;
}

/// Of several runs of the baseline, the last ok one under the same conditions is the fairest.
const Result* fairest(const Result& row, const std::vector<const Result*>& candidates) {
    const auto merit = [&row](const Result* other) {
        return std::tuple(other == &row, conditionsOf(*other) == conditionsOf(row), other->isOk());
    };
    const auto best = std::max_element(candidates.rbegin(), candidates.rend(),
                                       [&](const Result* a, const Result* b) { return merit(a) < merit(b); });
    return best == candidates.rend() ? nullptr : *best;
}

std::string labelOf(const Result& row, bool withId, bool withMachine) {
    return fmt::format("{}{}{} · {}", withMachine ? row.machine + ": " : "", deviceLabelOf(row),
                       withId ? " (" + row.device + ")" : "", row.variant);
}

bool isSameHardware(const Origin& a, const Origin& b) {
    const bool sameDevices = std::ranges::all_of(a.devices, [&b](const Device& device) {
        const auto other = std::ranges::find(b.devices, device.id, &Device::id);
        return other == b.devices.end() || other->name == device.name;
    });
    return sameDevices && a.machine.cpu == b.machine.cpu && a.machine.memoryBytes == b.machine.memoryBytes;
}

/// Returns the label under which the origin stands in the merged list.
std::string addOrigin(std::vector<Origin>& origins, Origin origin) {
    const std::string label = origin.machine.label;
    for (int number = 2;; ++number) {
        const auto known =
            std::ranges::find(origins, origin.machine.label,
                              [](const Origin& one) -> const std::string& { return one.machine.label; });
        if (known == origins.end()) {
            return origins.emplace_back(origin).machine.label;
        }
        if (isSameHardware(*known, origin)) {
            std::erase_if(origin.devices, [&known](const Device& device) {
                return std::ranges::count(known->devices, device.id, &Device::id) != 0;
            });
            known->devices.insert(known->devices.end(), origin.devices.begin(), origin.devices.end());
            return origin.machine.label;
        }
        origin.machine.label = fmt::format("{} ({})", label, number);
    }
}

} // namespace

std::string seriesKeyOf(const Result& result) {
    return result.machine + "@" + result.series();
}

std::string caseNameOf(const Result& result) {
    const std::optional<SweptValue> swept = sweptValueOf(result);
    return (result.input.empty() ? result.size : result.input) + (swept ? " (" + toText(*swept) + ")" : "");
}

void applyBaseline(std::vector<Result>& results, const std::string& baseline) {
    const bool common = baseline.find('@') != std::string::npos;
    const auto keyOf = [common](const Result& row) {
        return (common ? "" : row.machine + "\n") + caseKeyOf(row);
    };
    std::map<std::string, std::vector<const Result*>> references;
    for (const Result& row : results) {
        if ((common ? seriesKeyOf(row) : row.series()) == baseline) {
            references[keyOf(row)].push_back(&row);
        }
    }
    for (Result& row : results) {
        row.baseline = baseline;
        row.speedup = row.speedupTotal = row.speedupEstimated = std::nullopt;
        const Result* reference = row.isOk() ? fairest(row, references[keyOf(row)]) : nullptr;
        if (reference != nullptr && reference->isOk()) {
            row.speedup = ratio(reference->computeSeconds, row.computeSeconds);
            row.speedupTotal = ratio(reference->totalSeconds, row.totalSeconds);
        } else if (reference != nullptr) {
            row.speedupEstimated = ratio(reference->predictedSeconds, row.computeSeconds);
        }
    }
}

std::vector<SeriesName> seriesOf(const std::vector<Result>& results) {
    std::vector<const Result*> firsts;
    std::set<std::string> keys;
    std::set<std::string> machines;
    std::map<std::pair<std::string, std::string>, std::set<std::string>> idsByName;
    for (const Result& row : results) {
        if (keys.insert(seriesKeyOf(row)).second) {
            firsts.push_back(&row);
            machines.insert(row.machine);
            idsByName[{row.machine, deviceLabelOf(row)}].insert(row.device);
        }
    }
    std::vector<SeriesName> names;
    for (const Result* row : firsts) {
        const bool twin = idsByName[{row->machine, deviceLabelOf(*row)}].size() > 1;
        names.push_back({seriesKeyOf(*row), labelOf(*row, twin, machines.size() > 1)});
    }
    return names;
}

std::string winnerSentence(const std::vector<Result>& results) {
    if (std::string sentence = sweepSentence(results); !sentence.empty()) {
        return sentence;
    }
    std::map<std::string, std::map<std::string, const Result*>> finishers;
    const std::map<std::string, const Result*>* contest = nullptr;
    for (const Result& row : results) {
        auto& rivals = finishers[caseKeyOf(row)];
        if (row.isOk()) {
            rivals[seriesKeyOf(row)] = &row;
        }
        if (isTrusted(row) &&
            std::ranges::count_if(rivals, [](const auto& rival) { return isTrusted(*rival.second); }) > 1) {
            contest = &rivals;
        }
    }
    if (contest == nullptr) {
        return {};
    }
    std::vector<Contest::Entrant> entrants;
    for (const auto& [key, label] : seriesOf(results)) {
        if (contest->contains(key)) {
            entrants.push_back({contest->at(key), label});
        }
    }
    const Result& any = *entrants.front().row;
    return Contest(entrants).sentence((any.input.empty() ? "At size " : "On ") + caseNameOf(any));
}

ResultSet mergeResults(const std::vector<ResultSet>& sets, std::vector<std::string>& warnings) {
    ResultSet merged;
    for (const ResultSet& set : sets) {
        std::map<std::string, std::string> labels;
        for (const Origin& origin : set.origins) {
            labels[origin.machine.label] = addOrigin(merged.origins, origin);
        }
        for (Result row : set.results) {
            row.machine = labels.try_emplace(row.machine, row.machine).first->second;
            merged.results.push_back(std::move(row));
        }
    }
    std::map<std::string, std::vector<std::string>> conditions;
    for (const Result& row : merged.results) {
        std::vector<std::string>& seen = conditions[caseKeyOf(row)];
        if (const std::string these = conditionsOf(row); std::ranges::count(seen, these) == 0) {
            seen.push_back(these);
            if (seen.size() > 1) {
                warnings.push_back(
                    fmt::format("{} at {} ran on different inputs or parameters: {} against {}",
                                row.algorithm, caseNameOf(row), seen.front(), these));
            }
        }
    }
    return merged;
}

} // namespace speedlab
