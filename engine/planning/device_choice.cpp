#include "planning/device_choice.h"

#include "core/base/errors.h"
#include "core/base/text.h"

#include <algorithm>

namespace speedlab {
namespace {

const Device* wholeDevice(const std::string& name, const Inventory& inventory) {
    const Device* device = inventory.findDevice(name);
    return device != nullptr ? device : inventory.bestDevice(name);
}

[[noreturn]] void refuseUnknown(const std::string& name, const Inventory& inventory) {
    std::vector<std::string> known;
    known.reserve(inventory.devices.size());
    for (const Device& device : inventory.devices) {
        known.push_back(fmt::format("{} for {}", device.id, device.label));
    }
    std::string cause =
        inventory.problems.empty() ? "" : ". 'speedlab devices' says what is wrong with the others";
    const std::string backend = name.substr(0, name.find(':'));
    for (const DriverProblem& problem : inventory.problems) {
        if (problem.source.starts_with(backend) && !backend.empty()) {
            cause = fmt::format(". {}: {}", problem.source, problem.message);
        }
    }
    throw InputError("unknown device '{}': this machine has {}{}", name,
                     known.empty() ? "none" : joined(known), cause);
}

Property* propertyOf(Device& device, std::string_view name) {
    const auto found = std::ranges::find(device.properties, name, &Property::name);
    return found == device.properties.end() ? nullptr : &*found;
}

Device partitionOf(Device device, std::int64_t units) {
    device.id += fmt::format(":{}", units);
    device.name += partitionSuffix(units);
    device.label += partitionSuffix(units);
    device.partitionUnits = units;
    device.address.back() = std::to_string(units);
    propertyOf(device, "CL_DEVICE_MAX_COMPUTE_UNITS")->value = units;
    return device;
}

std::vector<Device> partitionsNamed(const Device& whole, const std::string& units) {
    std::vector<std::int64_t> sizes = partitionSizesOf(whole);
    if (sizes.empty()) {
        throw InputError("{}, {}, cannot be divided into partitions", whole.id, whole.label);
    }
    if (units != "all") {
        const std::int64_t count = parseInteger(units).value_or(0);
        if (count < 1 || count > sizes.back()) {
            throw InputError("a partition of {} has 1 to {} compute units, or 'all', not '{}'", whole.id,
                             sizes.back(), units);
        }
        sizes = {count};
    }
    std::vector<Device> partitions;
    partitions.reserve(sizes.size());
    for (const std::int64_t size : sizes) {
        partitions.push_back(partitionOf(whole, size));
    }
    return partitions;
}

Device teamOf(const std::vector<std::string>& names, const Inventory& inventory) {
    Device team;
    std::vector<std::vector<std::string>> taken;
    for (const std::string& name : names) {
        const std::vector<Device> devices = chooseDevices(name, inventory);
        const Device& member = devices.front();
        if (devices.size() != 1 || !member.runsKernels()) {
            throw InputError("a job is split among single OpenCL devices, and '{}' is not one", name);
        }
        // An address ends with the partition's size.
        const std::vector whole(member.address.begin(), member.address.end() - 1);
        if (std::ranges::count(taken, whole) != 0) {
            throw InputError("'{}' names the device of {} twice", joined(names, "+"), member.id);
        }
        taken.push_back(whole);
        if (team.id.empty()) {
            team = member;
            team.properties.clear();
            team.partitionUnits = 0;
            team.isSplit = true;
            continue;
        }
        team.id += "+" + member.id;
        team.name += " + " + member.name;
        team.label += " + " + member.label;
        team.platform += " + " + member.platform;
        team.driver += " + " + member.driver;
        team.hasF64 = team.hasF64 && member.hasF64;
        team.address.insert(team.address.end(), member.address.begin(), member.address.end());
    }
    return team;
}

} // namespace

std::vector<Device> chooseDevices(const std::string& name, const Inventory& inventory) {
    if (name == "all") {
        return inventory.devices;
    }
    if (const Device* device = wholeDevice(name, inventory)) {
        return {*device};
    }
    if (const std::vector<std::string> members = split(name, '+'); members.size() > 1) {
        return {teamOf(members, inventory)};
    }
    const std::size_t colon = name.rfind(':');
    const std::string parent = name.substr(0, colon);
    const std::string units = colon == std::string::npos ? "" : name.substr(colon + 1);
    if (const Device* whole =
            units == "all" ? wholeDevice(parent, inventory) : inventory.findDevice(parent)) {
        return partitionsNamed(*whole, units);
    }
    refuseUnknown(name, inventory);
}

std::vector<std::int64_t> partitionSizesOf(const Device& device) {
    Device copy = device;
    const Property* ways = propertyOf(copy, "CL_DEVICE_PARTITION_PROPERTIES");
    const Property* units = propertyOf(copy, "CL_DEVICE_MAX_COMPUTE_UNITS");
    if (!device.runsKernels() || ways == nullptr || units == nullptr ||
        toText(ways->value).find("BY_COUNTS") == std::string::npos) {
        return {};
    }
    std::vector<std::int64_t> sizes;
    const std::int64_t all = std::get<std::int64_t>(units->value);
    for (std::int64_t size = 1; size < all; size *= 2) {
        sizes.push_back(size);
    }
    sizes.push_back(all);
    return sizes;
}

} // namespace speedlab
