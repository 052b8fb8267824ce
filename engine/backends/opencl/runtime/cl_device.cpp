#include "backends/opencl/runtime/cl_device.h"

#include "backends/opencl/runtime/binary_cache.h"
#include "core/base/text.h"
#include "core/system/driver_cache.h"

#include <algorithm>
#include <thread>

namespace speedlab {
namespace {

Extents atLeastOne(Extents extents) {
    std::ranges::replace(extents, 0, 1);
    return extents;
}

/// Oclgrind's compiler ignores #line in its errors, and counts the lines of all that it was given.
BuildError placedByLineMarks(BuildError error, const std::string& text) {
    if (error.file != "input.cl" || text.find("\"input.cl\"") != std::string::npos) {
        return error;
    }
    const std::vector<std::string> lines = split(text, '\n');
    for (int index = std::min(error.line, static_cast<int>(lines.size())) - 1; index >= 0; --index) {
        const std::vector<std::string> parts = split(lines[index], '"');
        if (const auto first = parts.size() == 3 && parts[0].starts_with("#line ")
                                   ? parseInteger(trimmed(parts[0].substr(6)))
                                   : std::nullopt) {
            return {parts[1], static_cast<int>(*first) + error.line - index - 2, error.column, error.text};
        }
    }
    return error;
}

std::string readableLog(const std::string& log, const std::string& text) {
    constexpr std::size_t mostErrors = 20;
    constexpr std::size_t longestLog = 2000;
    std::vector<std::string> lines;
    for (const BuildError& reported : buildErrorsIn(log)) {
        const BuildError error = placedByLineMarks(reported, text);
        lines.push_back(fmt::format("{}:{}:{}: error: {}", error.file, error.line, error.column, error.text));
    }
    lines.resize(std::min(lines.size(), mostErrors));
    return lines.empty() ? plainText(log).substr(0, longestLog) : joined(lines, "\n");
}

[[noreturn]] void explainFailedBuild(const std::string& log, const std::string& text, const Traits& traits) {
    if (traits.isObsolete) {
        throw Unsupported("{}. The kernel did not build:\n{}", obsoleteCompiler(), readableLog(log, text));
    }
    if (const std::string obstacle = driverCacheObstacle(); !obstacle.empty() && buildErrorsIn(log).empty()) {
        throw Error("the driver could not compile, since {}", obstacle);
    }
    throw Error("the kernel did not build:\n{}", readableLog(log, text));
}

void awaitStart(const cl::Event& launch) {
    using namespace std::chrono_literals;
    for (auto pause = 1ms; launch.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() > CL_RUNNING;
         pause = std::min(2 * pause, 20ms)) {
        std::this_thread::sleep_for(pause);
    }
}

} // namespace

ClDevice::ClDevice(const cl::Device& device)
    : handle_(device), traits_(device), context_(device), queue_(context_, device) {}

cl::Program ClDevice::compile(const std::string& text, const std::string& options) const {
    const std::string key = joined({traits_.name, traits_.driver, options, text}, "\n");
    // A program that is made from a binary need not know its arguments' names.
    const bool isCached = !traits_.isPocl && options.find(keepArgumentNames) == std::string::npos;
    if (const Binary binary = isCached ? cachedBinary(key) : Binary{}; !binary.empty()) {
        cl_int status = CL_SUCCESS;
        const std::size_t bytes = binary.size();
        const unsigned char* start = binary.data();
        cl::Program cached(
            clCreateProgramWithBinary(context_(), 1, &handle_(), &bytes, &start, nullptr, &status));
        if (status == CL_SUCCESS &&
            clBuildProgram(cached(), 1, &handle_(), options.c_str(), nullptr, nullptr) == CL_SUCCESS) {
            return cached;
        }
    }
    cl::Program program(context_, text);
    try {
        program.build({handle_}, options.c_str());
    } catch (const cl::Error&) {
        explainFailedBuild(program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(handle_), text, traits_);
    }
    if (isCached) {
        cacheBinary(key, program.getInfo<CL_PROGRAM_BINARIES>().at(0));
    }
    return program;
}

const cl::Program& ClDevice::program(const KernelSource& source, const std::string& options,
                                     const KernelFiles& problemFiles) {
    std::string key = joined({options, source.name, source.text}, "\n");
    for (const auto& [name, text] : problemFiles) {
        key += joined({"", name, text}, "\n");
    }
    if (!programs_.contains(key)) {
        noteOneOff();
        whileCompiling(
            [&] { programs_.emplace(key, compile(compilableKernel(source, problemFiles), options)); });
    }
    return programs_[key];
}

cl::Buffer ClDevice::allocate(std::size_t bytes, cl_mem_flags flags, void* host) {
    if (bytes > traits_.largestBuffer) {
        throw Unsupported("too large for the device: it needs a buffer of {}, and the largest allowed is {}",
                          formatBytes(static_cast<double>(bytes)),
                          formatBytes(static_cast<double>(traits_.largestBuffer)));
    }
    noteOneOff();
    if (const auto guarded = guardedBuffers(); guarded && bytes != 0 && host == nullptr) {
        return guarded->allocate(bytes);
    }
    // OpenCL has no empty buffers.
    return bytes == 0 ? cl::Buffer(context_, CL_MEM_READ_WRITE, sizeof(double))
                      : cl::Buffer(context_, flags, bytes, host);
}

std::shared_ptr<GuardedBuffers> ClDevice::guardBuffers(Precision precision) {
    auto buffers = std::make_shared<GuardedBuffers>(context_, queue_, traits_, precision);
    guarded_ = buffers;
    return buffers;
}

void ClDevice::reportCompiling(Progress& progress, const std::function<void()>& work) {
    progress_ = &progress;
    try {
        work();
    } catch (...) {
        progress_ = nullptr;
        throw;
    }
    progress_ = nullptr;
}

void ClDevice::whileCompiling(const std::function<void()>& work) {
    if (progress_ == nullptr) {
        work();
        return;
    }
    // Earlier kernels must end first, so that their time is not excused as compiling.
    queue_.finish();
    progress_->allowCompiling(editedCompileSeconds);
    work();
    progress_->allowCompiling(0);
}

void ClDevice::requireGroup(const Extents& group) const {
    const Extents sides = atLeastOne(group);
    if (const std::size_t items = sides[0] * sides[1] * sides[2]; items > traits_.largestGroup) {
        throw DoesNotFit("a work-group of {} items is over the device's limit of {}", items,
                         traits_.largestGroup);
    }
    for (std::size_t axis = 0; axis < sides.size(); ++axis) {
        if (sides[axis] > traits_.largestExtents[axis]) {
            throw DoesNotFit("a work-group of {} items in dimension {} is over the device's limit of {}",
                             sides[axis], axis, traits_.largestExtents[axis]);
        }
    }
}

void ClDevice::requireLocalBytes(std::size_t bytes) const {
    if (bytes > traits_.localBytes) {
        throw DoesNotFit("the kernel needs {} of local memory, and the device has {}",
                         formatBytes(static_cast<double>(bytes)),
                         formatBytes(static_cast<double>(traits_.localBytes)));
    }
}

KernelResources ClDevice::resourcesOf(const cl::Kernel& kernel) const {
    const auto figure = [&](cl_kernel_work_group_info name, auto value) -> Figure {
        const cl_int status =
            clGetKernelWorkGroupInfo(kernel(), handle_(), name, sizeof(value), &value, nullptr);
        return status == CL_SUCCESS ? Figure(static_cast<double>(value)) : std::nullopt;
    };
    std::array<char, 256> name{};
    clGetKernelInfo(kernel(), CL_KERNEL_FUNCTION_NAME, name.size() - 1, name.data(), nullptr);
    // PoCL answers one constant for any kernel's private memory, and NVIDIA's driver 256 for any kernel's
    // limit.
    return {.name = name.data(),
            .localBytes = figure(CL_KERNEL_LOCAL_MEM_SIZE, cl_ulong{}),
            .privateBytes = traits_.isPocl ? Figure() : figure(CL_KERNEL_PRIVATE_MEM_SIZE, cl_ulong{}),
            .largestGroup = traits_.nvidiaArchitecture != 0
                                ? Figure()
                                : figure(CL_KERNEL_WORK_GROUP_SIZE, std::size_t{})};
}

std::vector<KernelResources> ClDevice::launchedKernels() const {
    std::vector<KernelResources> kernels;
    kernels.reserve(launched_.size());
    for (const auto& [identity, resources] : launched_) {
        kernels.push_back(resources);
    }
    return kernels;
}

void ClDevice::launch(const cl::Kernel& kernel, std::size_t identity, const Grid& grid) {
    // Only now does a kernel's local memory include that of its arguments.
    if (!guarded_.expired() &&
        std::ranges::none_of(launched_, [identity](const auto& known) { return known.first == identity; })) {
        launched_.emplace_back(identity, resourcesOf(kernel));
    }
    const Extents group = atLeastOne(grid.group);
    Extents items = atLeastOne(grid.items);
    std::ranges::transform(items, group, items.begin(), roundedUp);
    // PoCL compiles once for each work-group size, for small and large grids, and for an offset.
    constexpr std::size_t largeGrid = 65535;
    // Unlike emplace(), insert() allocates nothing for a shape that is known.
    const bool isNew = launchedShapes_
                           .insert({identity, grid.driverChoosesGroup ? items : group,
                                    std::ranges::max(items) >= largeGrid, grid.offset != 0})
                           .second;
    if (isNew) {
        noteOneOff();
    }
    const auto enqueue = [&](cl::Event* event) {
        queue_.enqueueNDRangeKernel(kernel, grid.offset == 0 ? cl::NullRange : cl::NDRange(grid.offset, 0, 0),
                                    {items[0], items[1], items[2]},
                                    grid.driverChoosesGroup ? cl::NullRange
                                                            : cl::NDRange(group[0], group[1], group[2]),
                                    nullptr, event);
    };
    if (isNew && progress_ != nullptr && traits_.isCpu()) {
        whileCompiling([&] {
            enqueue(&lastEvent_);
            queue_.flush();
            awaitStart(lastEvent_);
        });
    } else {
        enqueue(timing_ ? &lastEvent_ : nullptr);
    }
    if (timing_ && firstEvent_() == nullptr) {
        firstEvent_ = lastEvent_;
    }
}

std::optional<double> ClDevice::timeKernels(const std::function<void()>& work) {
    // Profiling slows launches down, so the queue that is timed by the host's clock does without it.
    const cl::CommandQueue plain =
        std::exchange(queue_, cl::CommandQueue(context_, handle_, CL_QUEUE_PROFILING_ENABLE));
    const auto end = [&] {
        timing_ = false;
        queue_ = plain;
    };
    firstEvent_ = cl::Event();
    timing_ = true;
    try {
        work();
    } catch (...) {
        end();
        throw;
    }
    end();
    cl_ulong start = 0;
    cl_ulong finish = 0;
    if (firstEvent_() == nullptr ||
        clGetEventProfilingInfo(firstEvent_(), CL_PROFILING_COMMAND_START, sizeof(start), &start, nullptr) !=
            CL_SUCCESS ||
        clGetEventProfilingInfo(lastEvent_(), CL_PROFILING_COMMAND_END, sizeof(finish), &finish, nullptr) !=
            CL_SUCCESS) {
        return std::nullopt;
    }
    return 1e-9 * static_cast<double>(finish - start);
}

} // namespace speedlab
