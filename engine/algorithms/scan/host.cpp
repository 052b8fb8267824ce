#include "algorithms/common/vectors/host_standard_library.h"
#include "algorithms/common/vectors/host_sum.h"
#include "algorithms/scan/problem.h"
#include "found/host_variants.h"

#include <atomic>
#include <numeric>

namespace speedlab {
namespace {

struct LoopScanner {
    template <typename T>
    static void scan(std::span<T> x, T* sums, RunningSum<T> sum, bool isExclusive) {
        const std::size_t lag = isExclusive ? 1 : 0;
        if (isExclusive) {
            sums[0] = static_cast<T>(sum);
        }
        for (std::size_t i = lag; i < x.size(); ++i) {
            sum += x[i - lag];
            sums[i] = static_cast<T>(sum);
        }
    }
};

struct StandardScanner {
    template <typename T>
    static void scan(std::span<T> x, T* sums, RunningSum<T> sum, bool isExclusive) {
        if (isExclusive) {
            std::exclusive_scan(x.begin(), x.end(), sums, sum);
        } else {
            std::inclusive_scan(x.begin(), x.end(), sums, std::plus<>(), sum);
        }
    }
};

/// Reduce, then scan: the threads sum their chunks, and then each scans its own on top of those before it.
/// One thread has one chunk, and so makes one pass.
template <typename Scanner>
class HostScan : public HostRun {
public:
    HostScan(const Job& job, ScanProblem& problem) : HostRun(job), problem_(problem) {}

    void execute(Progress& progress) override {
        withType(problem_.sums.precision(), [&]<typename T>(T) { compute<T>(progress); });
    }

private:
    template <typename T>
    void compute(Progress& progress) {
        const std::span<T> x = problem_.x().template as<T>();
        const std::size_t chunks = std::min<std::size_t>(threads(), x.size());
        const auto startOf = [&](std::size_t chunk) { return x.size() * chunk / chunks; };

        // The last chunk's total is not needed, and all threads share the summing of the others.
        std::vector<std::atomic<RunningSum<T>>> totals(chunks);
        parallelFor(startOf(chunks - 1), 1, progress, [&](std::size_t first, std::size_t last) {
            for (std::size_t chunk = 0; startOf(chunk) < last; ++chunk) {
                if (startOf(chunk + 1) > first) {
                    totals[chunk] += vectorised<sumOfElements<T>>(x.data(), std::max(first, startOf(chunk)),
                                                                  std::min(last, startOf(chunk + 1)));
                }
            }
        });
        parallelFor(chunks, x.size() / chunks, progress, [&](std::size_t first, std::size_t last) {
            for (std::size_t chunk = first; chunk < last; ++chunk) {
                const std::span earlier = std::span(totals).first(chunk);
                Scanner::scan(x.subspan(startOf(chunk), startOf(chunk + 1) - startOf(chunk)),
                              &problem_.sums.template as<T>()[startOf(chunk)],
                              std::accumulate(earlier.begin(), earlier.end(), RunningSum<T>{0}),
                              problem_.isExclusive);
            }
        });
    }

    ScanProblem& problem_;
};

class StandardScan : public HostScan<StandardScanner> {
public:
    StandardScan(const Job& job, ScanProblem& problem) : HostScan(job, problem) {
        parameters["library"] = standardLibraryVersion();
    }
};

} // namespace

HostVariants scanHostVariants() {
    HostVariants variants =
        loopVariants("scan", "a running sum", runOf<HostScan<LoopScanner>, ScanProblem>());
    variants.push_back({{.algorithm = "scan",
                         .name = "library",
                         .summary = "the standard library's scan, on a chunk for each thread",
                         .parameters = {threadsParameter()}},
                        runOf<StandardScan, ScanProblem>()});
    return variants;
}

} // namespace speedlab
