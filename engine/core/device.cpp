#include "core/device.h"

#include <algorithm>
#include <iterator>
#include <tuple>

namespace speedlab {

const Device* Inventory::findDevice(std::string_view id) const {
    const auto found = std::ranges::find(devices, id, &Device::id);
    return found == devices.end() ? nullptr : &*found;
}

const Device* Inventory::bestDevice(std::string_view backend) const {
    const auto rank = [](const Device& device) {
        return std::tuple(!device.isObsolete, device.type == "gpu", device.type == "accelerator",
                          !device.isIntegrated, device.strength);
    };
    const Device* best = nullptr;
    for (const Device& device : devices) {
        if (device.backend == backend && (best == nullptr || rank(device) > rank(*best))) {
            best = &device;
        }
    }
    return best;
}

std::vector<VariantInfo> Inventory::variantsOf(std::string_view backend, std::string_view algorithm) const {
    std::vector<VariantInfo> found;
    std::ranges::copy_if(variants, std::back_inserter(found), [&](const VariantInfo& variant) {
        return variant.backend == backend && variant.algorithm == algorithm;
    });
    return found;
}

std::vector<VariantInfo> Inventory::variantsOf(std::string_view algorithm) const {
    std::vector<VariantInfo> found;
    std::ranges::copy_if(variants, std::back_inserter(found),
                         [algorithm](const VariantInfo& variant) { return variant.algorithm == algorithm; });
    return found;
}

const Device* Inventory::bestKernelDevice() const {
    return bestDevice(std::ranges::find(knownBackends, true, &BackendInfo::runsKernels)->name);
}

std::string partitionSuffix(std::int64_t units) {
    return ", " + std::to_string(units) + (units == 1 ? " compute unit" : " compute units");
}

} // namespace speedlab
