#include "report/peers_table.h"

#include "core/base/lists.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "problem/catalogue.h"
#include "report/peer_match.h"
#include "report/wording.h"

#include <algorithm>

namespace speedlab {
namespace {

constexpr const char* ratiosCaption =
    "The ratio is the fastest peer's compute time over ours. \"With set-up\" adds the set-up and the "
    "transfers "
    "to both: set-up pins the operands, and converts a sparse matrix. host/openmp is our own plain loops, "
    "not a "
    "vendor's library. * Only ours uses tensor cores, so both errors are given.";

std::vector<std::string> benchmarksSettingsOf(const Algorithm& algorithm) {
    std::vector<std::string> names;
    for (const Benchmark& benchmark : algorithm.facts.benchmarks) {
        if (!benchmark.fixesSteps) {
            for (const auto& [name, value] : benchmark.settings) {
                names.push_back(name);
            }
        }
    }
    return names;
}

std::vector<std::string> drawnSettingsOf(const Algorithm& algorithm) {
    std::vector<std::string> names;
    for (const Parameter& parameter : algorithm.parameters) {
        if (parameter.kind == Parameter::Kind::Choice ||
            std::ranges::count(algorithm.facts.survey.ranges, parameter.name, &SettingRange::name) != 0) {
            names.push_back(parameter.name);
        }
    }
    return names;
}

std::string shareOfPeakText(const Result& ours) {
    if (ours.isOk() && ours.peakGflops > 0 && ours.peakGbytesPerSecond > 0) {
        const double arithmetic = *ours.gflops / *ours.peakGflops;
        const double memory = *ours.gbytesPerSecond / *ours.peakGbytesPerSecond;
        return fmt::format("{:.0f}% of {}", 100 * std::max(arithmetic, memory),
                           arithmetic > memory ? "arithmetic" : "memory");
    }
    return {};
}

/// The variant that stands for us in a case: one that failed, since a fast one must not hide it; else the
/// fastest; else one that says why it did not run. Null if the run has not started.
const Result* contenderOf(const std::vector<Result>& run) {
    const auto rank = [](const Result& row) {
        return std::tuple(!hasFailed(row), !row.isOk(), row.computeSeconds);
    };
    const Result* best = nullptr;
    for (const Result& row : run) {
        if (isOurs(row) && (best == nullptr || rank(row) < rank(*best))) {
            best = &row;
        }
    }
    return best;
}

/// A weakened peer raises a ratio, so its warning must stand beside the figures. Each is given once.
std::string captionFor(const std::vector<std::vector<Result>>& resultsByRun) {
    std::vector<std::string> sentences{ratiosCaption};
    for (const std::vector<Result>& run : resultsByRun) {
        for (const Result& row : run) {
            for (const std::string& warning : row.warnings) {
                addIfNew(sentences, fmt::format("Warning for {}: {}.", row.series(), warning));
            }
        }
    }
    return joined(sentences, " ");
}

void addSummaryRow(TextTable& table, const std::string& title, double ratio) {
    std::vector<std::string>& row = table.rows.emplace_back(table.headings.size());
    row.front() = title;
    row[static_cast<std::size_t>(std::ranges::find(table.headings, "ratio") - table.headings.begin())] =
        peerRatioText(ratio);
}

} // namespace

TextTable peersTable(const std::vector<std::vector<Result>>& resultsByRun) {
    TextTable table{
        fmt::format("{} The fraction sets the algorithm's own count of operations or bytes against "
                    "the device's measured peak; tensor cores, caches and fused passes can take it "
                    "over 100%.",
                    captionFor(resultsByRun)),
        {"work", "variant", "ours", "peer", "peer's", "ratio", "fraction of peak", "ratio to CLBlast",
         "set-up, ours / peer's", "with set-up", "error, ours / peer's"},
        {}};
    for (const std::vector<Result>& run : resultsByRun) {
        for (const Result& ours : run) {
            if (isOurs(ours)) {
                const PeerMatch match(ours, run);
                table.rows.push_back({workTitleOf(ours, benchmarksSettingsOf(algorithmNamed(ours.algorithm))),
                                      match.variantText(), match.timeText(), match.peerText(),
                                      match.peerTimeText(), peerRatioText(match.ratio()),
                                      shareOfPeakText(ours), peerRatioText(match.ratioToClblast()),
                                      match.setUpsText(), peerRatioText(match.ratioWithSetUp()),
                                      match.errorsText()});
            }
        }
    }
    return table;
}

TextTable surveyTable(const std::vector<std::vector<Result>>& resultsByRun) {
    TextTable table{captionFor(resultsByRun),
                    {"case", "variant", "ours", "peer", "peer's", "ratio", "set-up, ours / peer's",
                     "with set-up", "error, ours / peer's"},
                    {}};
    std::vector<double> ratios;
    std::vector<std::string> titles;
    for (const std::vector<Result>& run : resultsByRun) {
        const Result* ours = contenderOf(run);
        if (ours == nullptr) {
            continue;
        }
        const PeerMatch match(*ours, run);
        const std::string title = workTitleOf(*ours, drawnSettingsOf(algorithmNamed(ours->algorithm)));
        if (hasFailed(*ours)) {
            table.faults.insert({table.rows.size(), 2});
        } else if (match.ratio()) {
            ratios.push_back(*match.ratio());
            titles.push_back(title);
        }
        table.rows.push_back({title, match.variantText(), match.timeText(), match.peerText(),
                              match.peerTimeText(), peerRatioText(match.ratio()), match.setUpsText(),
                              peerRatioText(match.ratioWithSetUp()), match.errorsText()});
    }
    if (!table.faults.empty()) {
        table.caption.insert(0, "A kernel of ours failed, so there is no mean. ");
    } else if (!ratios.empty()) {
        const auto worst = static_cast<std::size_t>(std::ranges::min_element(ratios) - ratios.begin());
        addSummaryRow(table,
                      fmt::format("geometric mean of {} of {} cases", ratios.size(), resultsByRun.size()),
                      geometricMeanOf(ratios));
        addSummaryRow(table, "worst: " + titles[worst], ratios[worst]);
    }
    return table;
}

} // namespace speedlab
