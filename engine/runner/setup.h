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
    std::string baseline{};
    Timing timing = Timing::Sampled;
    double budgetSeconds = 2;
    double timeoutSeconds = 60;
    std::uint64_t seed = 1;
};

/// The shell command that does the same.
std::string commandLineOf(const Setup& setup);

} // namespace speedlab
