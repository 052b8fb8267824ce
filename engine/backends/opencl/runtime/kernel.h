#pragma once

#include "backends/opencl/runtime/stated_launch.h"

namespace speedlab {

/// A kernel's argument of the type `real`, which is known only at run time.
struct Real {
    Precision precision;
    double value;
};

/// One entry point of a built program.
class Kernel { // NOLINT(bugprone-exception-escape): Khronos's handles throw if a move cannot release one.
public:
    Kernel() = default;
    /// Throws an Error if there is none of that name, and DoesNotFit if it takes too much local memory.
    Kernel(ClDevice& device, const cl::Program& program, const std::string& name);

    /// Throws DoesNotFit unless the device can run this kernel in such work-groups.
    void require(const Extents& group) const;

    /// For the C API.
    cl_kernel handle() const { return kernel_(); }

    /// Queues a launch. A std::size_t arrives as an `int`, since counts and indices are below 2³¹; a Real as
    /// a `real`; cl::Local(bytes) as local memory; anything else as it is.
    template <typename... Arguments>
    void operator()(const Grid& grid, const Arguments&... arguments) {
        requireArguments(sizeof...(arguments));
        cl_uint index = 0;
        (set(index++, arguments), ...);
        launch(grid);
    }

    /// From now on this takes the place of the grids that it is given.
    void state(std::shared_ptr<StatedLaunch> launch) { stated_ = std::move(launch); }

    /// The steps of a launch, for arguments that are known only at run time.
    std::size_t argumentCount() const { return argumentCount_; }
    void launch(const Grid& grid);
    template <typename T>
    void set(cl_uint index, const T& argument) {
        try {
            if constexpr (std::is_same_v<T, std::size_t> || std::is_same_v<T, cl_int>) {
                kernel_.setArg(index, static_cast<cl_int>(argument));
                if (stated_) {
                    stated_->noteArgument(index, static_cast<cl_int>(argument));
                }
            } else if constexpr (std::is_same_v<T, Real>) {
                withType(argument.precision,
                         [&]<typename R>(R) { kernel_.setArg(index, static_cast<R>(argument.value)); });
            } else {
                kernel_.setArg(index, argument);
                if constexpr (std::is_same_v<T, cl::Buffer>) {
                    noteBuffer(index, argument);
                }
            }
        } catch (const cl::Error&) {
            throw Error("argument {} of {} has another type than the stock kernel's", index + 1, name_);
        }
    }

private:
    void requireArguments(std::size_t count) const;
    /// Lets a stray write to a guarded buffer be named after this argument.
    void noteBuffer(cl_uint index, const cl::Buffer& buffer) const;

    ClDevice* device_ = nullptr;
    std::string name_;
    cl::Kernel kernel_;
    std::shared_ptr<StatedLaunch> stated_;
    std::size_t identity_ = 0;
    std::size_t argumentCount_ = 0;
    std::size_t largestGroup_ = 0;
};

} // namespace speedlab
