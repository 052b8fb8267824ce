#include "core/job.h"

#include "core/base/text.h"

#include <algorithm>

namespace speedlab {
namespace {

std::string listed(const Task& task, std::string Input::* field) {
    std::vector<std::string> parts(task.inputs.size());
    std::ranges::transform(task.inputs, parts.begin(), field);
    return joined(parts);
}

} // namespace

std::string inputNamesOf(const Task& task) {
    return listed(task, &Input::name);
}

std::string inputSumsOf(const Task& task) {
    return listed(task, &Input::sha256);
}

} // namespace speedlab
