#include "backends/opencl/runtime/cl_job.h"

namespace speedlab {

Kernel ClJob::kernel(const std::string& file, const std::string& name, const Macros& macros) const {
    std::string options =
        fmt::format("-DREAL={} -DREAL_BYTES={}", kernelTypeOf(precision()), bytesOf(precision()));
    for (const auto& [macro, value] : macros) {
        options += fmt::format(" -D{}={}", macro, value);
    }
    const bool edited =
        job_->kernel && !variant_->kernelFiles.empty() && variant_->kernelFiles.front() == file;
    if (edited) {
        options += keepArgumentNames;
    }
    return {*device_, device_->program(edited ? *job_->kernel : stockKernel(file), options), name};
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
