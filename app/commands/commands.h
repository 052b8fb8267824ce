#pragma once

#include "app/delivery.h"
#include "runner/setup.h"

/// The subcommands. Each throws an InputError for a wrong call.
namespace speedlab::commands {

ExitCode devices(OutputFormat format, bool details);
ExitCode list(OutputFormat format);
ExitCode run(Setup setup, const std::vector<Output>& outputs, const Presentation& presentation);
/// What is given here replaces what each run says.
struct SuiteOptions {
    bool isShort = false;
    std::vector<std::string> on;
    bool once = false;
    std::optional<double> budgetSeconds;
    std::optional<double> timeoutSeconds;
    std::optional<std::uint64_t> seed;
};
ExitCode suite(const std::string& nameOrPath, const SuiteOptions& options, Presentation presentation);

ExitCode show(const std::vector<std::string>& files, const std::string& baseline,
              const Presentation& presentation);

} // namespace speedlab::commands
