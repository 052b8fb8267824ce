#include "backends/opencl/runtime/cl_job.h"

#include "core/base/text.h"

namespace speedlab {

bool ClJob::replaces(const std::string& file) const {
    return job_->kernel && variant_->isEditable() && variant_->kernelFiles.front() == file;
}

std::string ClJob::realMacros() const {
    return fmt::format("-DREAL={} -DREAL_BYTES={}", kernelTypeOf(precision()), bytesOf(precision()));
}

void ClJob::refuseOwnLaunch() const {
    if (const OwnLaunch own = job_->kernel ? ownLaunchIn(*job_->kernel) : OwnLaunch{}; own.hasShape()) {
        throw Error("{}: {}/{} takes several launches, so a kernel cannot state its own", own.place,
                    variant_->algorithm, variant_->name);
    }
}

Kernel ClJob::entryPoint(const cl::Program& program, const std::string& name, bool isEdited) const {
    if (state_->entryPoints.insert(name).second && state_->entryPoints.size() > 1) {
        refuseOwnLaunch();
    }
    Kernel kernel(*device_, program, name);
    if (OwnLaunch own = isEdited ? ownLaunchIn(*job_->kernel) : OwnLaunch{}; own.hasShape()) {
        chosen()["own_launch"] = true;
        kernel.state(std::make_shared<StatedLaunch>(std::move(own), job_->task,
                                                    std::shared_ptr<const Values>(state_, &state_->chosen)));
    }
    return kernel;
}

Kernel ClJob::kernel(const std::string& file, const std::string& name, const Macros& macros) const {
    std::string options = realMacros();
    for (const auto& [macro, value] : macros) {
        options += fmt::format(" -D{}={}", macro, value);
    }
    const bool isEdited = replaces(file);
    options += isEdited ? keepArgumentNames : "";
    return entryPoint(device_->program(isEdited ? *job_->kernel : stockKernel(file), options), name,
                      isEdited);
}

Kernel ClJob::fileKernel(const std::string& file, const std::string& name, const std::string& options,
                         const std::string& place) const {
    const KernelFiles& files = job_->task.definition->files;
    const KernelSource source = replaces(file) ? *job_->kernel : KernelSource{file, files.at(file)};
    const cl::Program& program = device_->program(source, realMacros() + options + keepArgumentNames, files);
    if (const std::vector<std::string> names =
            split(plainText(program.getInfo<CL_PROGRAM_KERNEL_NAMES>()), ';');
        std::ranges::count(names, name) == 0) {
        throw Error("the problem's {} launches the kernel {}, and {} has {}", place, name, source.name,
                    names.front().empty() ? "none" : "only " + joined(names));
    }
    return entryPoint(program, name, replaces(file));
}

std::size_t ClJob::tunable(const std::string& name, std::size_t fallback) const {
    const bool tuned = state_->tunedFits && job_->tunedParameters.contains(name);
    return setting(name, tuned ? static_cast<std::size_t>(integerOf(job_->tunedParameters, name)) : fallback);
}

std::size_t ClJob::setting(const std::string& name, std::size_t fallback) const {
    const std::int64_t value = job_->userParameters.contains(name) ? integerOf(job_->userParameters, name)
                                                                   : static_cast<std::int64_t>(fallback);
    // An operation within another algorithm has parameters that the variant does not offer.
    if (std::ranges::count(variant_->parameters, name, &Parameter::name) != 0) {
        chosen()[name] = value;
    }
    return static_cast<std::size_t>(value);
}

bool ClJob::wantsCpuShape() const {
    const std::string shape =
        job_->userParameters.contains("shape") ? textOf(job_->userParameters, "shape") : "auto";
    const bool cpu = shape == "auto" ? traits().suitsCpuShape() : shape == "cpu";
    chosen()["shape"] = std::string(cpu ? "cpu" : "gpu");
    return cpu;
}

Extents ClJob::groupFor(const Kernel& kernel, std::size_t x, std::size_t y) const {
    return fitted(x * y, [&](std::size_t items) {
        const std::size_t across = std::min(x, items);
        const Extents group{tunable("group-x", across), tunable("group-y", items / across)};
        kernel.require(group);
        return group;
    });
}

Extents ClJob::groupFor(const Kernel& kernel, std::size_t items) const {
    return fitted(items, [&](std::size_t fewer) {
        const Extents group{tunable("group", fewer)};
        kernel.require(group);
        return group;
    });
}

Parameter shapeParameter() {
    return Parameter::choice("shape", "the kernel for CPUs or for GPUs; auto goes by the device",
                             {"auto", "cpu", "gpu"});
}

Parameter groupParameter() {
    return Parameter::tunable("group", "work-items in a work-group", {32, 64, 128, 256, 512, 1024});
}

std::vector<Parameter> groupParameters2d() {
    return {Parameter::tunable("group-x", "a work-group's width", {4, 8, 16, 32, 64, 128}),
            Parameter::tunable("group-y", "a work-group's height", {1, 2, 4, 8, 16, 32})};
}

} // namespace speedlab
