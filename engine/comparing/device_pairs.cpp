#include "comparing/device_pairs.h"

#include "comparing/cases.h"
#include "core/base/lists.h"
#include "core/base/text.h"

#include <algorithm>
#include <tuple>

namespace speedlab {
namespace {

SavedDevice savedDeviceOf(const Result& row, const std::vector<Device>& listed) {
    const std::string member = split(row.device, '+').front();
    const std::vector<std::string> parts = split(member, ':');
    const std::string whole = parts.size() == 3 ? parts[0] + ":" + parts[1] : member;
    SavedDevice device{.machine = row.machine,
                       .id = row.device,
                       .backend = parts.front(),
                       .name = row.deviceName,
                       .label = deviceLabelOf(row),
                       .driver = row.driver,
                       .partitionUnits = parts.size() == 3 ? parseInteger(parts[2]).value_or(0) : 0};
    if (const auto known = std::ranges::find(listed, whole, &Device::id); known != listed.end()) {
        device.backend = known->backend.empty() ? device.backend : known->backend;
        device.type = known->type;
        device.twin = static_cast<int>(std::count_if(listed.begin(), known, [&known](const Device& other) {
            return other.backend == known->backend && other.name == known->name;
        }));
    }
    return device;
}

void countWins(std::vector<SavedDevice>& devices, const std::vector<Result>& results) {
    std::map<std::string, std::pair<double, SavedDevice*>> leaders;
    for (SavedDevice& device : devices) {
        for (const Result& row : results) {
            if (device.ran(row) && row.isOk() && row.computeSeconds) {
                const std::pair entry(*row.computeSeconds, &device);
                auto& leader =
                    leaders.try_emplace(device.backend + computationKeyOf(row), entry).first->second;
                leader = entry.first < leader.first ? entry : leader;
            }
        }
    }
    for (const auto& [key, leader] : leaders) {
        ++leader.second->wins;
    }
}

/// Each of the older, from the best on, takes the best of the newer that `fits`.
template <typename Fits>
void takePairs(std::vector<SavedDevice>& older, std::vector<SavedDevice>& newer,
               std::vector<DevicePair>& pairs, const Fits& fits) {
    for (auto one = older.begin(); one != older.end();) {
        const auto other =
            std::ranges::find_if(newer, [&](const SavedDevice& next) { return fits(*one, next); });
        if (other == newer.end()) {
            ++one;
            continue;
        }
        pairs.push_back({*one, *other});
        newer.erase(other);
        one = older.erase(one);
    }
}

std::vector<SavedDevice> bestFirst(std::vector<SavedDevice> devices) {
    sortDescendingBy(devices, [](const SavedDevice& device) {
        return std::tuple(device.type == "gpu", device.type == "accelerator", device.wins);
    });
    return devices;
}

} // namespace

std::vector<SavedDevice> devicesUsedIn(const ResultSet& set) {
    std::vector<SavedDevice> devices;
    for (const Result& row : set.results) {
        const bool wasAbsent = row.status == Status::Skipped && row.deviceName.empty();
        if (wasAbsent ||
            std::ranges::any_of(devices, [&row](const SavedDevice& one) { return one.ran(row); })) {
            continue;
        }
        const auto origin =
            std::ranges::find(set.origins, row.machine,
                              [](const Origin& one) -> const std::string& { return one.machine.label; });
        devices.push_back(
            savedDeviceOf(row, origin == set.origins.end() ? std::vector<Device>() : origin->devices));
    }
    countWins(devices, set.results);
    return devices;
}

std::vector<DevicePair> pairDevices(const ResultSet& older, const ResultSet& newer) {
    std::vector<SavedDevice> left = bestFirst(devicesUsedIn(older));
    std::vector<SavedDevice> right = bestFirst(devicesUsedIn(newer));
    std::vector<DevicePair> pairs;
    // Merged files may hold one kind of device on several machines.
    takePairs(left, right, pairs, [](const SavedDevice& one, const SavedDevice& other) {
        return one.isSameAs(other) && one.machine == other.machine;
    });
    takePairs(left, right, pairs, std::mem_fn(&SavedDevice::isSameAs));

    const auto kindOf = [](const SavedDevice& device) {
        return std::tuple(device.backend, device.partitionUnits, device.isSplit());
    };
    const std::size_t exact = pairs.size();
    takePairs(left, right, pairs, [&](const SavedDevice& one, const SavedDevice& other) {
        return kindOf(one) == kindOf(other) &&
               std::none_of(pairs.begin() + static_cast<std::ptrdiff_t>(exact), pairs.end(),
                            [&](const DevicePair& pair) { return kindOf(pair.older) == kindOf(one); });
    });

    // One file may have only CUDA, and the other only OpenCL.
    const auto isCard = [](const SavedDevice& device) { return !backendNamed(device.backend).isHost; };
    takePairs(left, right, pairs, [&](const SavedDevice& one, const SavedDevice& other) {
        return isCard(one) && isCard(other) && std::ranges::none_of(pairs, isCard, &DevicePair::older);
    });
    return pairs;
}

} // namespace speedlab
