#pragma once

#include "planning/setup.h"
#include "ui/controllers/workbench.h"

/// The ways in which a set-up outlives the form.
namespace speedlab {

/// Puts a line for each on the clipboard.
void copyAsCommandLine(Workbench& workbench, const std::vector<Setup>& setups);
/// Asks for a name.
void saveAsSuite(Workbench& workbench, const std::vector<Setup>& setups);

/// For the next start, without its files.
void rememberSetup(Setup setup);
/// Empty if there is none, or if it is damaged.
std::optional<Setup> rememberedSetup();

} // namespace speedlab
