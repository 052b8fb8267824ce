#pragma once

#include "worker/backend.h"

#include <functional>

/// Compiles a function once for each generation of x86-64, so that its loops get the machine's vector width.
/// Such a function must not throw.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define SPEEDLAB_VECTORISED                                                                                  \
    __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"), flatten))
#else
#define SPEEDLAB_VECTORISED
#endif

namespace speedlab {

using HostVariant = Variant<const Job>;
using HostVariants = std::vector<HostVariant>;

/// `threads`, which every variant but `serial` takes.
Parameter threadsParameter();

/// The variants `serial` and `openmp` of an algorithm, which are the same loops on one thread and on many.
HostVariants loopVariants(const std::string& algorithm, const std::string& idea,
                          const decltype(HostVariant::create)& create);

/// A run on the host's own arrays.
class HostRun : public Run {
public:
    using RangeBody = std::function<void(std::size_t first, std::size_t last)>;

    explicit HostRun(const Job& job);

    int threads() const { return threads_; }

    /// Calls body(first, last) on ranges that cover [0, count), on this run's threads, and reports progress
    /// between rounds of them. `cost` is about the operations that one index takes. The body must not throw.
    void share(std::size_t count, std::size_t cost, Progress& progress, const RangeBody& body) const;

private:
    int threads_;
};

} // namespace speedlab
