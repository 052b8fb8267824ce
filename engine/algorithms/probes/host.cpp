#include "algorithms/probes/probes.h"

#include "algorithms/probes/host_profile.h"
#include "found/host_variants.h"

#include <algorithm>
#include <array>

namespace speedlab {
namespace {

/// With AVX-512, eight registers' worth of independent chains, which hide each other's latency.
template <typename T>
constexpr std::size_t chains = 512 / sizeof(T);

template <typename T>
SPEEDLAB_VECTORISED void multiplyAdd(T* out, std::size_t first, std::size_t last, std::size_t steps, T factor,
                                     T term) {
    for (std::size_t start = first; start < last; start += chains<T>) {
        std::array<T, chains<T>> x{};
        for (std::size_t chain = 0; chain < x.size(); ++chain) {
            x[chain] = static_cast<T>(static_cast<int>((start + chain) % 1024));
        }
        for (std::size_t step = 0; step < steps; ++step) {
            for (T& value : x) {
                value = value * factor + term;
            }
        }
        std::ranges::copy(x, out + start);
    }
}

template <typename T>
SPEEDLAB_VECTORISED void sumBlocks(const T* in, T* __restrict out, std::size_t reads, std::size_t first,
                                   std::size_t last) {
    constexpr std::size_t length = StreamProblem::blockLength;
    for (std::size_t block = first; block < last; ++block) {
        std::copy_n(in + block * reads * length, length, out + block * length);
        for (std::size_t read = 1; read < reads; ++read) {
            for (std::size_t index = 0; index < length; ++index) {
                out[block * length + index] += in[(block * reads + read) * length + index];
            }
        }
    }
}

template <typename T>
void work(const HostRun& run, GreetingProblem& problem, Progress& progress) {
    run.parallelFor(problem.out.columns, 1, progress, [&problem](std::size_t first, std::size_t last) {
        std::ranges::copy(GreetingProblem::greeting.substr(first, last - first),
                          &problem.out.values.as<T>()[first]);
    });
}

template <typename T>
void work(const HostRun& run, ArithmeticProblem& problem, Progress& progress) {
    const volatile T one = 1;
    run.parallelFor(problem.out.columns / chains<T>, chains<T> * problem.steps / 16, progress,
                    [&](std::size_t first, std::size_t last) {
                        vectorised<multiplyAdd<T>>(problem.out.values.as<T>().data(), first * chains<T>,
                                                   last * chains<T>, problem.steps, T{one}, T{one});
                    });
}

template <typename T>
void work(const HostRun& run, StreamProblem& problem, Progress& progress) {
    run.parallelFor(problem.out.rows, problem.reads * StreamProblem::blockLength, progress,
                    [&problem](std::size_t first, std::size_t last) {
                        vectorised<sumBlocks<T>>(problem.in.values.as<T>().data(),
                                                 problem.out.values.as<T>().data(), problem.reads, first,
                                                 last);
                    });
}

template <typename ProblemType>
class ProbeLoops : public HostRun {
public:
    ProbeLoops(const Job& job, ProblemType& problem) : HostRun(job), problem_(problem) {}

    void execute(Progress& progress) override {
        withReal(problem_.out.values.precision(), [&]<typename T>(T) { work<T>(*this, problem_, progress); });
    }

private:
    ProblemType& problem_;
};

template <typename ProblemType>
HostVariant probeVariant(const char* probe, const char* idea) {
    return {{"", probe, "tuned", idea}, runOf<ProbeLoops<ProblemType>, ProblemType>()};
}

} // namespace

HostVariants probesHostVariants() {
    HostVariants variants = profileHostVariants();
    variants.push_back(probeVariant<GreetingProblem>("self-test", "the threads write a greeting"));
    variants.push_back(probeVariant<StreamProblem>("peak-memory", "one pass over a large array"));
    for (const char* probe : {"peak-arithmetic", "profile-f32", "profile-f64"}) {
        variants.push_back(probeVariant<ArithmeticProblem>(probe, "independent chains of multiply-adds"));
    }
    return variants;
}

} // namespace speedlab
