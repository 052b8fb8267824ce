#pragma once

#include "core/job.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace speedlab {

/// What the user asks for: the options of `speedlab run`, and the form of the Compare page.
/// What is left empty takes its default.
struct Setup {
    std::string algorithm;
    /// DEVICE or DEVICE/VARIANT, where either may be "all".
    std::vector<std::string> on{};
    std::string sizes{};
    /// The operands of one case.
    std::vector<Input> inputs{};
    /// The first operand of a case each; `inputs` then follow it.
    std::vector<Input> each{};
    std::optional<Precision> precision{};
    /// The algorithm's and the variants' parameters, as typed.
    std::map<std::string, std::string> settings{};
    /// KEY=LIST, as typed. Only makePlans() heeds it.
    std::string sweep{};
    std::string baseline{};
    Timing timing = Timing::Sampled;
    double budgetSeconds = 2;
    double timeoutSeconds = 60;
    std::uint64_t seed = 1;
    /// Each takes the place of the first OpenCL variant among the series, as a series of its own.
    std::vector<KernelSource> kernels{};
    /// The series take turns this many times in each case, so that the machine's drift cancels.
    int rounds = 1;
    /// For the roofline: the results get their devices' peaks.
    bool wantsPeaks = false;
    /// For the roofline too: OpenCL kernels' accesses are counted in Oclgrind, and give them their own
    /// intensity.
    bool countsTraffic = false;
    /// Stock kernels are timed as users' kernels are, though none runs beside them.
    bool guarded = false;
};

/// The shell command that does the same.
std::string commandLineOf(const Setup& setup);

} // namespace speedlab
