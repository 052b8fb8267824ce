#pragma once

#include <functional>
#include <string>

namespace speedlab {

/// Makes the QApplication, opens the window with `file` (which may be empty), and returns the exit code.
/// Throws an InputError if there is no display.
int runWindow(const std::string& file);

/// Calls `body` under a QApplication that needs no display and no installed fonts, for exporting charts.
int runWithoutDisplay(const std::function<int()>& body);

} // namespace speedlab
