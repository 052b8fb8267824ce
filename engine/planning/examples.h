#pragma once

#include <string>
#include <vector>

namespace speedlab {

/// The problem files that ship with the program.

struct Example {
    std::string name;
    std::string title;
};

/// The first is the small one that a new problem starts from.
std::vector<Example> examples();

/// Copies an example into the folder, which is made if need be, and returns the path of its problem.json.
/// Without a name it is the first, with an id made from the folder's. Throws an InputError rather than
/// replace a file.
std::string writeExample(const std::string& folder, const std::string& name = {});

} // namespace speedlab
