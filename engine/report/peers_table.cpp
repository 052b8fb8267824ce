#include "report/peers_table.h"

#include "core/base/text.h"
#include "problem/catalogue.h"
#include "report/limit.h"

#include <algorithm>

namespace speedlab {
namespace {

/// With the settings that the result hangs on.
std::string workTitleOf(const Result& result) {
    std::string text = fmt::format("{} {} {}", result.algorithm, result.precision, result.size);
    const Algorithm& algorithm = algorithmNamed(result.algorithm);
    for (const Parameter& parameter : algorithm.parameters) {
        const bool isStated =
            std::ranges::any_of(algorithm.facts.benchmarks, [&](const Benchmark& benchmark) {
                return benchmark.settings.contains(parameter.name) && !benchmark.fixesSteps;
            });
        if (isStated && result.parameters.contains(parameter.name)) {
            text += parameter.kind == Parameter::Kind::Choice ? " " : ", " + parameter.name + " ";
            text += toText(result.parameters.at(parameter.name));
        }
    }
    return text;
}

bool isOurs(const Result& result) {
    return roleOf(result.variant) == Role::Tuned || roleOf(result.variant) == Role::TensorCores;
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

std::vector<std::string> rowOf(const Result& ours, const std::vector<Result>& run) {
    const Result* peer = nullptr;
    const Result* clblast = nullptr;
    for (const Result& other : run) {
        if (!other.isOk() || isOurs(other) || other.size != ours.size) {
            continue;
        }
        if (other.device == ours.device && roleOf(other.variant) == Role::Library) {
            clblast = &other;
        }
        if (peer == nullptr || other.computeSeconds < peer->computeSeconds) {
            peer = &other;
        }
    }
    const auto ratioTo = [&ours](const Result* other) {
        return other != nullptr && ours.isOk()
                   ? fmt::format("{:.2f}×", *other->computeSeconds / *ours.computeSeconds)
                   : "";
    };
    const bool aloneOnTensorCores = tensorCoreUseOf(ours) == TensorCoreUse::Certain &&
                                    (peer == nullptr || tensorCoreUseOf(*peer) == TensorCoreUse::None);
    std::vector<std::string> row{workTitleOf(ours), ours.variant + (aloneOnTensorCores ? " *" : ""),
                                 ours.isOk() ? formatSeconds(*ours.computeSeconds) : toText(ours.status)};
    row.resize(10);
    if (ours.isOk() && ours.setupSeconds > 0) {
        row[8] = formatSeconds(*ours.setupSeconds);
    }
    if (aloneOnTensorCores && ours.error && peer != nullptr && peer->error) {
        row[9] = fmt::format("{:.2g} / {:.2g}", *ours.error, *peer->error);
    }
    row[5] = ratioTo(peer);
    row[7] = ratioTo(clblast);
    if (peer != nullptr) {
        row[3] = peer->parameters.contains("library") ? textOf(peer->parameters, "library") : peer->series();
        row[4] = formatSeconds(*peer->computeSeconds);
    }
    row[6] = shareOfPeakText(ours);
    return row;
}

} // namespace

TextTable peersTable(const std::vector<std::vector<Result>>& resultsByRun) {
    TextTable table{
        "The ratio is the fastest peer's compute time over ours. The fraction sets the algorithm's own count "
        "of operations or bytes against the device's measured peak; tensor cores, caches and fused passes "
        "can take it over 100%. Neither time has the transfers or the set-up. Ours is given: it pins the "
        "operands, and converts a sparse matrix. host/openmp is our own plain loops, not a vendor's library. "
        "* Only ours uses tensor cores, so both errors are given.",
        {"work", "variant", "ours", "peer", "peer's", "ratio", "fraction of peak", "ratio to CLBlast",
         "set-up", "error, ours / peer's"},
        {}};
    for (const std::vector<Result>& run : resultsByRun) {
        for (const Result& result : run) {
            if (isOurs(result)) {
                table.rows.push_back(rowOf(result, run));
            }
        }
    }
    return table;
}

} // namespace speedlab
