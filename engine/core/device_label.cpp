#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/result.h"

#include <fmt/format.h>

#include <algorithm>

namespace speedlab {
namespace {

constexpr std::string_view poclPlatform = "Portable Computing Language";

void eraseEvery(std::string& text, std::string_view part) {
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at)) {
        text.erase(at, part.size());
    }
}

/// PoCL puts its own driver and LLVM's target first: "cpu-minimal-skylake-avx512-Intel(R) Xeon(R)".
std::string_view withoutPoclPrefix(std::string_view name) {
    if (name.starts_with("pthread-") || name.starts_with("basic-") || name.starts_with("cpu-")) {
        const std::string_view prefix =
            name.substr(0, name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.-"));
        name.remove_prefix((prefix.size() == name.size() ? name.find('-') : prefix.rfind('-')) + 1);
    }
    return name;
}

bool isRemote(const Device& device) {
    return device.id.starts_with("remote:");
}

/// The software between us and the hardware; empty for a card's usual OpenCL driver.
std::string routeOf(const Device& device) {
    if (device.backend == "cuda" || device.backend == "openacc") {
        return device.backend == "cuda" ? "CUDA" : "OpenACC";
    }
    std::vector<std::string> parts;
    if (device.backend == "pyopencl") {
        parts.emplace_back("PyOpenCL");
    }
    if (device.driver.starts_with(poclPlatform) && !isRemote(device)) {
        const bool isSerial = device.name.starts_with("basic") || device.name.starts_with("cpu-minimal");
        parts.emplace_back(isSerial ? "PoCL serial" : "PoCL");
    } else if (device.driver.starts_with("rusticl") || device.driver.starts_with("Clover")) {
        parts.push_back(split(device.driver, ' ').front());
    } else if (device.type == "cpu" && !isRemote(device)) {
        parts.emplace_back(device.driver.starts_with("Intel") ? "Intel OpenCL" : "OpenCL");
    }
    return joined(parts);
}

/// "3.1" of "Portable Computing Language 3.1+debian".
std::string versionOf(const Device& device) {
    const std::size_t start = std::min(device.driver.find_first_of("0123456789"), device.driver.size());
    const std::string rest = device.driver.substr(start);
    const std::vector<std::string> numbers =
        split(rest.substr(0, rest.find_first_not_of("0123456789.")), '.');
    return numbers.size() < 2 ? joined(numbers) : numbers[0] + "." + numbers[1];
}

std::string hardwareOf(const Device& device, const Device* host) {
    // Drivers name one CPU in many ways, but a machine has only the one.
    if (host != nullptr && device.type == "cpu" && !isRemote(device) &&
        !device.name.starts_with("Oclgrind")) {
        return plainHardwareName(host->name);
    }
    const std::size_t server = isRemote(device) ? device.name.rfind(" on ") : std::string::npos;
    const std::string name =
        plainHardwareName(device.board.empty() ? device.name.substr(0, server) : device.board);
    return (name.empty() ? device.id : name) +
           (server == std::string::npos ? "" : device.name.substr(server));
}

std::string labelFrom(const std::string& hardware, const std::string& route) {
    return route.empty() ? hardware : fmt::format("{} ({})", hardware, route);
}

/// The label of a partition or a split job follows from its id; empty if a device of that id is unknown.
std::string labelOfId(const std::string& id, const std::vector<Device>& devices) {
    std::vector<std::string> members;
    for (const std::string& member : split(id, '+')) {
        const std::size_t colon = member.rfind(':');
        const auto whole = std::ranges::find(devices, member, &Device::id);
        const auto divided = std::ranges::find(devices, member.substr(0, colon), &Device::id);
        const std::optional<std::int64_t> units = parseInteger(member.substr(colon + 1));
        if (whole == devices.end() && (divided == devices.end() || !units)) {
            return {};
        }
        members.push_back(whole != devices.end() ? whole->label : divided->label + partitionSuffix(*units));
    }
    return joined(members, " + ");
}

struct Twins {
    std::size_t count = 0;
    /// From 1.
    std::size_t place = 0;
    bool hasOtherVersions = false;
};

/// The devices of the same hardware, route and driver version as that one, itself included.
Twins twinsOf(std::size_t index, const std::vector<Device>& devices, const std::vector<std::string>& hardware,
              const std::vector<std::string>& routes) {
    Twins twins;
    for (std::size_t other = 0; other < devices.size(); ++other) {
        if (hardware[other] != hardware[index] || routes[other] != routes[index]) {
            continue;
        }
        if (versionOf(devices[other]) == versionOf(devices[index])) {
            ++twins.count;
            twins.place += other <= index ? 1 : 0;
        } else {
            twins.hasOtherVersions = true;
        }
    }
    return twins;
}

} // namespace

std::string plainHardwareName(std::string_view driversName) {
    std::string name(withoutPoclPrefix(driversName));
    for (const char* mark : {"(R)", "(TM)", "(tm)", "®", "™"}) {
        eraseEvery(name, mark);
    }
    // Mesa's versions in brackets, a clock rate, and a GPU in a CPU's name.
    for (const char* tail : {" (", " @ ", " with Radeon", " w/ Radeon"}) {
        name = name.substr(0, name.find(tail));
    }
    std::vector<std::string> words = split(name, ' ');
    std::erase_if(words, [](const std::string& word) {
        return word.empty() || word == "CPU" || word == "Mesa" || word.ends_with("-Core");
    });
    if (words.size() > 1 && words.back() == "Processor") {
        words.pop_back();
    }
    if (words.size() > 2 && words[1] == "Gen") {
        words.erase(words.begin(), words.begin() + 2);
    }
    return joined(words, " ");
}

void labelDevices(std::vector<Device>& devices) {
    const auto host = std::ranges::find_if(devices, &Device::isHost);
    std::vector<std::string> hardware;
    std::vector<std::string> routes;
    for (const Device& device : devices) {
        hardware.push_back(hardwareOf(device, host == devices.end() ? nullptr : &*host));
        routes.push_back(routeOf(device));
    }
    for (std::size_t index = 0; index < devices.size(); ++index) {
        Device& device = devices[index];
        const auto [twins, number, needsVersion] = twinsOf(index, devices, hardware, routes);
        const std::string numbered = hardware[index] + (twins > 1 ? fmt::format(" #{}", number) : "");
        const std::string route =
            needsVersion
                ? fmt::format("{} {}", routes[index].empty() ? "driver" : routes[index], versionOf(device))
                : routes[index];
        device.hardware = device.type == "cpu" ? hardware[index] : numbered;
        if (device.label.empty()) {
            device.label = device.isHost() ? "Host" : labelFrom(numbered, route);
        }
    }
}

std::vector<HardwareGroup> groupedByHardware(const std::vector<Device>& devices) {
    std::vector<HardwareGroup> groups;
    for (const Device& device : devices) {
        const auto known = std::ranges::find(groups, device.hardware, &HardwareGroup::name);
        (known == groups.end() ? groups.emplace_back(HardwareGroup{device.hardware, {}}) : *known)
            .devices.push_back(device);
    }
    for (HardwareGroup& group : groups) {
        sortBy(group.devices,
               [](const Device& device) { return std::pair(!device.runsKernels(), !device.isHost()); });
    }
    std::ranges::stable_partition(
        groups, [](const HardwareGroup& group) { return group.devices.front().type == "gpu"; });
    return groups;
}

std::string labelWithinGroup(const Device& device) {
    const std::string start = device.hardware + " (";
    if (device.label.starts_with(start) && device.label.ends_with(')')) {
        return device.label.substr(start.size(), device.label.size() - start.size() - 1);
    }
    return device.label == device.hardware ? "OpenCL" : device.label;
}

std::vector<Device> inListOrder(const std::vector<Device>& devices) {
    std::vector<Device> listed;
    for (const HardwareGroup& group : groupedByHardware(devices)) {
        listed.insert(listed.end(), group.devices.begin(), group.devices.end());
    }
    return listed;
}

std::string deviceLabelOf(const Result& row) {
    if (!row.deviceLabel.empty()) {
        return row.deviceLabel;
    }
    const Device device{.id = row.device,
                        .name = row.deviceName,
                        .backend = row.device.substr(0, row.device.find(':')),
                        .platform = "",
                        .type = "",
                        .driver = row.driver};
    return device.isHost() ? "Host" : labelFrom(hardwareOf(device, nullptr), routeOf(device));
}

void labelResults(ResultSet& set) {
    for (Origin& origin : set.origins) {
        labelDevices(origin.devices);
        for (Result& row : set.results) {
            if (row.machine == origin.machine.label) {
                row.deviceLabel = labelOfId(row.device, origin.devices);
            }
        }
    }
}

} // namespace speedlab
