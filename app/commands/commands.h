#pragma once

#include "app/delivery.h"
#include "runner/setup.h"

/// The subcommands. Each throws an InputError for a wrong call.
namespace speedlab::commands {

ExitCode devices(OutputFormat format, bool details);
ExitCode list(OutputFormat format);
ExitCode run(Setup setup, const std::vector<std::string>& outputs, const Presentation& presentation);
ExitCode show(const std::vector<std::string>& files, const std::string& baseline,
              const Presentation& presentation);

} // namespace speedlab::commands
