#include "report/finding.h"

#include "core/base/text.h"
#include "report/comparison.h"
#include "report/wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace speedlab {
namespace {

bool isTimed(const Result& row) {
    return row.isOk() && row.warnings.empty() && row.computeSeconds > 0;
}

/// The fastest row of the case that winnerSentence() speaks of, or the last row if none has a rival.
const Result* leaderOf(const std::vector<Result>& results) {
    std::map<std::string, std::vector<const Result*>> finishers;
    const std::vector<const Result*>* contest = nullptr;
    for (const Result& row : results) {
        if (isTimed(row)) {
            auto& rivals = finishers[joined({row.algorithm, row.precision, row.size, row.input})];
            rivals.push_back(&row);
            contest = rivals.size() > 1 || contest == nullptr || contest->size() == 1 ? &rivals : contest;
        }
    }
    return contest == nullptr
               ? nullptr
               : std::ranges::min(*contest, {}, [](const Result* row) { return *row->computeSeconds; });
}

double workOf(const Result& row) {
    return row.gbytesPerSecond.value_or(0) * *row.computeSeconds;
}

/// Whether the same series, however little data it gets, takes over half as long.
bool isBoundByLaunch(const Result& leader, const std::vector<Result>& results) {
    std::vector<double> smaller;
    for (const Result& row : results) {
        if (isTimed(row) && seriesKeyOf(row) == seriesKeyOf(leader) && row.algorithm == leader.algorithm &&
            workOf(row) > 0 && 4 * workOf(row) <= workOf(leader)) {
            smaller.push_back(*row.computeSeconds);
        }
    }
    // Files differ in more than their size, and the host launches nothing.
    return !leader.ranOnHost() && leader.input.empty() && !smaller.empty() &&
           2 * std::ranges::min(smaller) > *leader.computeSeconds;
}

std::string roofLimitOf(const Result& row) {
    if (!(row.peakGflops > 0 && row.peakGbytesPerSecond > 0)) {
        return {};
    }
    const double arithmetic = row.gflops.value_or(0) / *row.peakGflops;
    const double memory = row.gbytesPerSecond.value_or(0) / *row.peakGbytesPerSecond;
    const double share = std::max(arithmetic, memory);
    if (memory > 1 && row.fitsCache == true) {
        return fmt::format("runs from the cache, at {}× the bandwidth measured for main memory",
                           formatFigure(memory));
    }
    // A little over the peak is drift. Far over it, a percentage would claim the impossible.
    if (share > 1.1) {
        return fmt::format(
            "runs at {}× the measured {}, so {}, or the machine was busy when its peaks were measured",
            formatFigure(share), arithmetic > memory ? "peak" : "bandwidth",
            arithmetic > memory ? "it has tensor cores" : "it reuses data in the cache");
    }
    const std::string reach =
        fmt::format("{:.0f}% of the measured {}", 100 * share,
                    arithmetic > memory ? "peak of " + formatFigure(*row.peakGflops) + " GFLOP/s"
                                        : "bandwidth of " + formatFigure(*row.peakGbytesPerSecond) + " GB/s");
    return share < 0.4
               ? "reaches only " + reach + ", so the limit is in the code or in latency"
               : fmt::format("is limited by {}, at {}", arithmetic > memory ? "arithmetic" : "memory", reach);
}

std::string limitOf(const Result& leader, const std::vector<Result>& results) {
    std::string limit = isBoundByLaunch(leader, results)
                            ? "is limited by launch overhead: far less data takes almost as long"
                            : roofLimitOf(leader);
    const double transfers =
        1 - *leader.computeSeconds / leader.totalSeconds.value_or(*leader.computeSeconds);
    if (transfers > 0.5) {
        limit += fmt::format("{}spends {:.0f}% of its total time on transfers", limit.empty() ? "" : "; it ",
                             100 * transfers);
    }
    return limit;
}

} // namespace

QString findingOf(const std::vector<Result>& results, const std::map<std::string, std::string>& seriesNames) {
    const Result* leader = leaderOf(results);
    if (leader == nullptr) {
        return {};
    }
    const std::map<std::string, QString> labels = seriesLabels(results, seriesNames);
    std::vector<SeriesName> names = seriesOf(results);
    // One label may be the start of another.
    std::ranges::sort(names, std::greater(), [](const SeriesName& name) { return name.label.size(); });
    QString finding = QString::fromStdString(winnerSentence(results));
    for (const SeriesName& name : names) {
        finding.replace(QString::fromStdString(name.label), labels.at(name.key));
    }
    if (!finding.isEmpty() && distinct(results, &Result::algorithm).size() > 1) {
        finding.prepend(algorithmTitle(leader->algorithm) + ". ");
    }
    if (const std::string limit = limitOf(*leader, results); !limit.empty()) {
        finding += ' ' + (finding.contains(" is fastest") ? "It" : labels.at(seriesKeyOf(*leader))) + ' ' +
                   QString::fromStdString(limit) + '.';
    }
    return finding.trimmed();
}

} // namespace speedlab
