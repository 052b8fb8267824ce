#include "algorithms/nmf/host_nmf.h"
#include "found/host_variants.h"

#include <algorithm>

namespace speedlab {
namespace {

/// The rows [first, last) of the product. The innermost loop runs along memory, so that it can use SIMD.
template <typename T>
SPEEDLAB_VECTORISED void nmfProductRows(const NmfProduct& product, const T* left, const T* right,
                                        T* __restrict result, std::size_t first, std::size_t last) {
    const std::size_t n = product.n;
    const std::size_t k = product.k;
    for (std::size_t i = first; i < last && product.transposesRight(); ++i) {
        for (std::size_t j = 0; j < n; ++j) {
            T sum = 0;
#pragma omp simd reduction(+ : sum)
            for (std::size_t p = 0; p < k; ++p) {
                sum += left[i * k + p] * right[j * k + p];
            }
            result[i * n + j] = sum;
        }
    }
    for (std::size_t i = first; i < last && !product.transposesRight(); ++i) {
        std::fill_n(result + i * n, n, T{0});
        for (std::size_t p = 0; p < k; ++p) {
            const T factor = left[product.transposesLeft() ? p * product.m + i : i * k + p];
            for (std::size_t j = 0; j < n; ++j) {
                result[i * n + j] += factor * right[p * n + j];
            }
        }
    }
}

template <typename T>
SPEEDLAB_VECTORISED double updateElements(T* __restrict factor, const T* numerator, const T* denominator,
                                          std::size_t first, std::size_t last) {
    double explained = 0;
#pragma omp simd reduction(+ : explained)
    for (std::size_t i = first; i < last; ++i) {
        explained += nmfExplained(factor[i], numerator[i], denominator[i]);
        factor[i] = nmfUpdated(factor[i], numerator[i], denominator[i]);
    }
    return explained;
}

class NmfLoops : public HostRun, private HostNmf {
public:
    NmfLoops(const Job& job, NmfProblem& nmf) : HostRun(job), HostNmf(nmf) {}

    void execute(Progress& progress) override {
        progress_ = &progress;
        iterate(problem, progress);
    }

private:
    void multiply(const NmfProduct& product) override {
        withReal(problem.precision, [&]<typename T>(T) {
            parallelFor(
                product.m, product.n * product.k, *progress_, [&](std::size_t first, std::size_t last) {
                    vectorised<nmfProductRows<T>>(product, array<T>(product.left), array<T>(product.right),
                                                  array<T>(product.result), first, last);
                });
        });
    }

    void update(NmfArray factor, std::size_t count, std::optional<std::size_t> step) override {
        std::atomic<double> explained = 0;
        parallelFor(count, 4, *progress_, [&](std::size_t first, std::size_t last) {
            explained += updateRange(factor, first, last);
        });
        record(step, explained);
    }

    Progress* progress_ = nullptr;
};

} // namespace

HostNmf::HostNmf(NmfProblem& nmf)
    : problem(nmf), arrays_{nmf.a.values,
                            nmf.w.values,
                            nmf.h.values,
                            Numbers(nmf.precision, nmf.rank * nmf.rank),
                            Numbers(nmf.precision, nmfScratchCount(nmf)),
                            Numbers(nmf.precision, nmfScratchCount(nmf))} {}

void HostNmf::start() {
    withReal(problem.precision, [this]<typename T>(T) {
        std::ranges::copy(problem.startW.values.as<T>(), array<T>(NmfArray::W));
        std::ranges::copy(problem.startH.values.as<T>(), array<T>(NmfArray::H));
    });
}

double HostNmf::updateRange(NmfArray factor, std::size_t first, std::size_t last) const {
    return withReal(problem.precision, [&]<typename T>(T) {
        return vectorised<updateElements<T>>(array<T>(factor), array<T>(NmfArray::Numerator),
                                             array<T>(NmfArray::Denominator), first, last);
    });
}

void HostNmf::record(std::optional<std::size_t> step, double explained) const {
    if (step) {
        withReal(problem.precision,
                 [&]<typename T>(T) { problem.explained.as<T>()[*step] = static_cast<T>(explained); });
    }
}

HostVariants nmfHostVariants() {
    return loopVariants("nmf", "six products and two updates a step, as plain loops",
                        runOf<NmfLoops, NmfProblem>());
}

} // namespace speedlab
