#include "planning/series_choice.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "planning/device_choice.h"
#include "problem/catalogue.h"

#include <algorithm>

namespace speedlab {
namespace {

bool hasTranslucentInput(const Setup& setup) {
    const auto translucent = [](const Input& input) {
        const auto* image = std::get_if<Image>(&input.data);
        return image != nullptr && !image->isOpaque();
    };
    return std::ranges::any_of(setup.inputs, translucent) || std::ranges::any_of(setup.each, translucent);
}

/// `tuned`, or else the last that can do the job.
std::vector<VariantInfo> fastestVariants(const std::vector<VariantInfo>& variants, const Setup& setup) {
    if (const auto tuned = std::ranges::find(variants, Role::Tuned, &VariantInfo::role);
        tuned != variants.end()) {
        return {*tuned};
    }
    const auto best = std::find_if(variants.rbegin(), variants.rend(), [&setup](const VariantInfo& variant) {
        return variant.role() != Role::Reference && variant.unavailable.empty() &&
               !(variant.opaqueOnly && hasTranslucentInput(setup));
    });
    return best == variants.rend() ? std::vector<VariantInfo>{} : std::vector{*best};
}

Values userParametersOf(const VariantInfo& variant, const Setup& setup) {
    Values parameters;
    for (const Parameter& parameter : variant.parameters) {
        if (const auto given = setup.settings.find(parameter.name); given != setup.settings.end()) {
            parameters[parameter.name] = parameter.parse(given->second);
        }
    }
    return parameters;
}

} // namespace

std::vector<Series> chooseSeries(const std::string& choice, const Setup& setup, const Inventory& inventory) {
    const std::size_t slash = choice.find('/');
    const std::string wanted = slash == std::string::npos ? "" : choice.substr(slash + 1);
    std::vector<Series> series;
    std::vector<std::string> offered;
    for (const Device& device : chooseDevices(choice.substr(0, slash), inventory)) {
        const std::vector<VariantInfo> variants =
            variantsOf(algorithmNamed(setup.algorithm), inventory, device.backend);
        for (const VariantInfo& variant : wanted.empty() ? fastestVariants(variants, setup) : variants) {
            if (wanted.empty() || wanted == "all" || wanted == variant.name) {
                series.push_back({device, variant.name, userParametersOf(variant, setup)});
            } else if (std::ranges::count(offered, variant.name) == 0) {
                offered.push_back(variant.name);
            }
        }
    }
    if (series.empty()) {
        throw offered.empty() ? InputError("'{}' has no variant of {}", choice, setup.algorithm)
                              : InputError("unknown variant '{}' in '{}': {} has {}", wanted, choice,
                                           setup.algorithm, joined(offered));
    }
    return series;
}

VariantInfo editableVariant(const Algorithm& algorithm, const std::string& name, const Inventory& inventory) {
    std::vector<std::string> known;
    for (const VariantInfo& variant : variantsOf(algorithm, inventory)) {
        const bool isWanted =
            name.empty() ? algorithm.definition || variant.role() == Role::Naive : variant.name == name;
        if (variant.isEditable() && isWanted) {
            return variant;
        }
        if (variant.isEditable()) {
            known.push_back(variant.name);
        }
    }
    if (known.empty()) {
        throw InputError("no OpenCL kernel of {} is available; 'speedlab devices' may say why", algorithm.id);
    }
    throw InputError("{} has no OpenCL kernel '{}': choose from {}", algorithm.id, name, joined(known));
}

const Device* referenceDevice(const Inventory& inventory) {
    const auto cpu = std::ranges::find_if(inventory.devices, [](const Device& device) {
        return device.runsKernels() && device.type == "cpu" && device.hasF64 && !device.isObsolete;
    });
    return cpu == inventory.devices.end() ? inventory.bestKernelDevice() : &*cpu;
}

} // namespace speedlab
