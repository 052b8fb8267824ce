#pragma once

#include "backends/opencl/runtime/kernel.h"
#include "worker/backend.h"

#include <algorithm>

namespace speedlab {

/// A program's -D options.
using Macros = std::map<std::string, std::size_t>;

/// A job on one open device: where its runs and their operations get kernels and tunable parameters.
class ClJob {
public:
    ClJob(ClDevice& device, const Job& job, const VariantInfo& variant)
        : device_(&device), job_(&job), variant_(&variant) {}

    ClDevice& device() const { return *device_; }
    const Traits& traits() const { return device_->traits(); }
    const Job& job() const { return *job_; }
    Precision precision() const { return job_->task.precision; }
    Real real(double value) const { return {precision(), value}; }

    /// An entry point of that file below kernels/, or of the user's source if the file is the variant's own.
    /// Besides `macros`, the program gets REAL (float, double or uint) and REAL_BYTES.
    Kernel kernel(const std::string& file, const std::string& name, const Macros& macros = {}) const;
    /// The same for a file of the task's problem, with these options. `place` is where the problem names the
    /// entry point.
    Kernel fileKernel(const std::string& file, const std::string& name, const std::string& options,
                      const std::string& place) const;
    /// For a variant of several launches: throws an Error if the user's source states a launch of its own.
    void refuseOwnLaunch() const;

    /// What the user has set, else what was tuned for the device, else `fallback`. It goes into the point's
    /// parameters.
    std::size_t tunable(const std::string& name, std::size_t fallback) const;
    /// The same without the tuned value, for a problem whose shape it was not tuned for.
    std::size_t setting(const std::string& name, std::size_t fallback) const;

    /// Whether `tuned` is to take its kernel for CPUs: by the device's type, unless `shape` is set.
    bool wantsCpuShape() const;

    /// Returns attempt(group) for the largest of `wanted`, wanted / 2, ... 1 for which it does not throw
    /// DoesNotFit. Tuned parameters are dropped before the first halving; what the user has set stays.
    template <typename Attempt>
    auto fitted(std::size_t wanted, const Attempt& attempt) const {
        for (std::size_t group = wanted;; group /= std::exchange(state_->tunedFits, false) ? 1 : 2) {
            try {
                return attempt(group);
            } catch (const DoesNotFit&) {
                if (group <= 1 && !state_->tunedFits) {
                    throw;
                }
            }
        }
    }

    /// The work-group of the parameters `group-x` and `group-y`: by default `x` by `y`, or less if the kernel
    /// needs it.
    Extents groupFor(const Kernel& kernel, std::size_t x, std::size_t y) const;
    /// The same in one dimension, from the parameter `group`.
    Extents groupFor(const Kernel& kernel, std::size_t items) const;

    /// The parameters that were asked for, with the values in use.
    Values& chosen() const { return state_->chosen; }

private:
    bool replaces(const std::string& file) const;
    std::string realMacros() const;
    Kernel entryPoint(const cl::Program& program, const std::string& name, bool isEdited) const;

    struct State {
        std::set<std::string> entryPoints;
        Values chosen;
        bool tunedFits = true;
    };

    ClDevice* device_;
    const Job* job_;
    const VariantInfo* variant_;
    /// Shared by the copies.
    std::shared_ptr<State> state_ = std::make_shared<State>();
};

using ClVariant = Variant<const ClJob>;
using ClVariants = std::vector<ClVariant>;

/// The parameters that wantsCpuShape() and groupFor() read.
Parameter shapeParameter();
Parameter groupParameter();
std::vector<Parameter> groupParameters2d();

} // namespace speedlab
