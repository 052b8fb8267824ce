#include "core/result.h"

#include "core/errors.h"
#include "core/system/machine.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <ctime>

namespace speedlab {
namespace {

constexpr std::array<std::string_view, 8> statusNames{"ok",     "wrong",   "not-converged", "skipped",
                                                      "failed", "crashed", "timeout",       "cancelled"};

std::string currentDate() {
    const std::time_t now = std::time(nullptr);
    std::tm parts{};
    ::gmtime_r(&now, &parts);
    std::array<char, 32> text{};
    return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", &parts)};
}

} // namespace

std::string toText(Status status) {
    return std::string(statusNames.at(static_cast<std::size_t>(status)));
}

Status parseStatus(std::string_view text) {
    const auto* found = std::ranges::find(statusNames, text);
    if (found == statusNames.end()) {
        throw InputError("unknown status '{}'", text);
    }
    return static_cast<Status>(found - statusNames.begin());
}

Machine Machine::current() {
    const char* label = std::getenv("SPEEDLAB_MACHINE");
    return {label != nullptr && *label != '\0' ? label : machine::hostName(), machine::cpuName(),
            machine::memoryBytes(), machine::systemName(), currentDate()};
}

} // namespace speedlab
