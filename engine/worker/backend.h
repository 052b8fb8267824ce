#pragma once

#include "problem/algorithm.h"
#include "worker/run.h"

#include <algorithm>
#include <memory>

namespace speedlab {

/// What a helper program offers, on the device that its arguments name.
class Backend {
public:
    virtual ~Backend() = default;

    virtual Inventory list() = 0;
    /// Before anything is allocated: throws Unsupported if the device cannot take the job.
    virtual void admit(const Job& /*job*/, const Work& /*work*/) {}
    /// Throws Unsupported.
    virtual std::unique_ptr<Run> prepare(const Job& job, Problem& problem) = 0;
    /// The device's largest cache; 0 if unknown.
    virtual std::uint64_t cacheBytes() = 0;
    /// A known flaw of the driver that can make a right kernel's answer wrong; empty if there is none.
    virtual std::string causeOfWrongAnswers() { return {}; }
    /// Those that the last job launched, if it was guarded.
    virtual std::vector<KernelResources> launchedKernels() { return {}; }
    /// Called while an exception is being handled. It may throw one in its place that users can read.
    virtual void explainFailure() {}
};

/// The whole of a helper's main(): answers the runner until it goes away. Jobs run on a thread of their own,
/// so that this works even while a driver hangs.
int serve(const std::function<std::unique_ptr<Backend>()>& makeBackend) noexcept;

/// A line of a backend's table. `Context` is what its runs need besides their problem.
template <typename Context>
struct Variant {
    VariantInfo info;
    std::function<std::unique_ptr<Run>(Context&, Problem&)> create;
    /// Loads the library that it calls, or throws Unsupported.
    std::function<void()> requirement{};
};

/// A Variant's `create`, for a run whose constructor takes the context, its kind of problem, and `extras`.
template <typename RunType, typename ProblemType, typename... Extras>
auto runOf(Extras... extras) {
    return [=](auto& context, Problem& problem) -> std::unique_ptr<Run> {
        return std::make_unique<RunType>(context, dynamic_cast<ProblemType&>(problem), extras...);
    };
}

/// A backend's table: a list for each algorithm and library.
template <typename Context>
class VariantTable {
public:
    VariantTable(const std::string& backend, const std::vector<std::vector<Variant<Context>>>& lists) {
        for (const auto& list : lists) {
            for (const Variant<Context>& variant : list) {
                variants_.emplace_back(variant).info.backend = backend;
            }
        }
    }

    std::vector<VariantInfo> describe() const {
        std::vector<VariantInfo> infos;
        for (const Variant<Context>& variant : variants_) {
            VariantInfo& info = infos.emplace_back(variant.info);
            try {
                if (variant.requirement) {
                    variant.requirement();
                }
            } catch (const Unsupported& reason) {
                info.unavailable = reason.what();
            }
        }
        return infos;
    }

    /// The variant that the job names, ready to create its run. Throws Unsupported.
    const Variant<Context>& find(const Job& job) const {
        const auto found = std::ranges::find_if(variants_, [&job](const Variant<Context>& variant) {
            return variant.info.algorithm == job.task.algorithm && variant.info.name == job.variant;
        });
        if (found == variants_.end()) {
            throw Unsupported("{} has no variant {} of {}", job.device, job.variant, job.task.algorithm);
        }
        if (found->requirement) {
            found->requirement();
        }
        return *found;
    }

private:
    std::vector<Variant<Context>> variants_;
};

} // namespace speedlab
