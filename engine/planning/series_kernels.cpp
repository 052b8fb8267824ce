#include "planning/series_kernels.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "problem/catalogue.h"
#include "problem/file/own_launch.h"

#include <algorithm>

namespace speedlab {
namespace {

/// The device itself, if there is no CPU to try an edited kernel on.
Device trialDeviceFor(const Device& device, const Inventory& inventory) {
    const auto cpu = std::ranges::find_if(
        inventory.devices, [](const Device& other) { return other.runsKernels() && other.type == "cpu"; });
    return cpu == inventory.devices.end() ? device : *cpu;
}

/// The first OpenCL variant that has a kernel of ours. The others stay, for comparison.
VariantInfo variantToReplace(const std::vector<Series>& all, const Setup& setup, const Inventory& inventory) {
    for (const Series& series : all) {
        for (const VariantInfo& variant :
             variantsOf(algorithmNamed(setup.algorithm), inventory, series.device.backend)) {
            if (variant.name == series.variant && variant.isEditable() && variant.role() != Role::Reference) {
                return variant;
            }
        }
    }
    throw InputError("a kernel file replaces an OpenCL variant's source: name one, as in --on opencl/naive");
}

/// What the kernel's own line sets comes first, since its source may depend on that.
Values parametersWith(const KernelSource& kernel, const VariantInfo& variant, Values parameters) {
    const OwnLaunch own = ownLaunchIn(kernel);
    for (const auto& [name, text] : own.settings) {
        const auto parameter = std::ranges::find(variant.parameters, name, &Parameter::name);
        if (parameter == variant.parameters.end()) {
            std::vector<std::string> known(variant.parameters.size());
            std::ranges::transform(variant.parameters, known.begin(), &Parameter::name);
            throw InputError("{}: {}/{} has no parameter '{}': it takes {}", own.place, variant.algorithm,
                             variant.name, name, known.empty() ? "none" : joined(known));
        }
        try {
            parameters[name] = parameter->parse(text);
        } catch (const InputError& error) {
            throw InputError("{}: {}", own.place, error.what());
        }
    }
    return parameters;
}

} // namespace

std::vector<Series> withKernels(const std::vector<Series>& all, const Setup& setup,
                                const Inventory& inventory) {
    if (setup.kernels.empty()) {
        return all;
    }
    const VariantInfo replaced = variantToReplace(all, setup, inventory);
    std::vector<Series> edited;
    for (Series series : all) {
        if (!series.device.runsKernels() || series.variant != replaced.name) {
            edited.push_back(series);
            continue;
        }
        if (series.device.hasWatchdog) {
            series.trialDevice = trialDeviceFor(series.device, inventory);
        }
        const Values setByUser = series.userParameters;
        for (const KernelSource& kernel : setup.kernels) {
            if (kernel.text.size() > maxKernelBytes) {
                throw InputError("{} has {}, and a kernel's source may have {}", kernel.name,
                                 formatBytes(static_cast<double>(kernel.text.size())),
                                 formatBytes(maxKernelBytes));
            }
            series.kernel = kernel;
            series.userParameters = parametersWith(kernel, replaced, setByUser);
            for (int copy = 2; std::ranges::count(edited, series.id(), &Series::id) != 0; ++copy) {
                series.kernel->name = fmt::format("{} ({})", kernel.name, copy);
            }
            edited.push_back(series);
        }
    }
    return edited;
}

} // namespace speedlab
