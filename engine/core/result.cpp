#include "core/result.h"

#include "core/base/enum_table.h"
#include "core/base/errors.h"
#include "core/system/machine.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <ctime>

namespace speedlab {
namespace {

constexpr EnumTable<Status, 8> statuses{{{{Status::Ok, "ok"},
                                          {Status::Wrong, "wrong"},
                                          {Status::NotConverged, "not-converged"},
                                          {Status::Skipped, "skipped"},
                                          {Status::Failed, "failed"},
                                          {Status::Crashed, "crashed"},
                                          {Status::Timeout, "timeout"},
                                          {Status::Cancelled, "cancelled"}}}};

std::string currentDate() {
    const std::time_t now = std::time(nullptr);
    std::tm parts{};
    ::gmtime_r(&now, &parts);
    std::array<char, 32> text{};
    return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", &parts)};
}

} // namespace

std::string toText(Status status) {
    return statuses.nameOf(status);
}

Status parseStatus(std::string_view text) {
    if (const std::optional<Status> status = statuses.find(text)) {
        return *status;
    }
    throw InputError("unknown status '{}'", text);
}

Machine Machine::current() {
    const char* label = std::getenv("SPEEDLAB_MACHINE");
    return {label != nullptr && *label != '\0' ? label : machine::hostName(), machine::cpuName(),
            machine::memoryBytes(), machine::systemName(), currentDate()};
}

} // namespace speedlab
