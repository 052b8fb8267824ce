#include "algorithms/common/dense/openacc_operations.h"
#include "algorithms/nmf/iteration.h"
#include "found/openacc_variants.h"

namespace speedlab {
namespace {

/// Returns the sum of nmfExplained().
template <typename T>
double updateFactor(T* factor, const T* numerator, const T* denominator, std::size_t count) {
    double explained = 0;
#pragma acc parallel loop gang worker vector num_gangs(reducingGangs) reduction(+ : explained)               \
    present(factor[0 : count], numerator[0 : count], denominator[0 : count])
    for (std::size_t i = 0; i < count; ++i) {
        explained += nmfExplained(factor[i], numerator[i], denominator[i]);
        factor[i] = nmfUpdated(factor[i], numerator[i], denominator[i]);
    }
    return explained;
}

class AccNmf : public AccRun, private NmfOperations {
public:
    AccNmf(const AccDevice& device, NmfProblem& problem)
        : AccRun(device), problem_(problem), arrays_{problem.a.values, problem.w.values, problem.h.values} {
        for (const Matrix& matrix : {problem.a, problem.startW, problem.startH}) {
            input(matrix.values.memory());
        }
        output(problem.w.values.memory());
        output(problem.h.values.memory());
        for (const std::size_t count :
             {problem.rank * problem.rank, nmfScratchCount(problem), nmfScratchCount(problem)}) {
            scratch(arrays_.emplace_back(problem.precision, count).memory());
        }
    }

    void execute(Progress& progress) override { iterate(problem_, progress); }

private:
    template <typename T>
    T* array(NmfArray name) const {
        return arrays_[static_cast<std::size_t>(name)].as<T>().data();
    }

    void start() override {
        withReal(problem_.precision, [this]<typename T>(T) {
            copyOnDevice(problem_.startW.values.as<T>().data(), array<T>(NmfArray::W),
                         problem_.w.values.size());
            copyOnDevice(problem_.startH.values.as<T>().data(), array<T>(NmfArray::H),
                         problem_.h.values.size());
        });
    }

    void multiply(const NmfProduct& product) override {
        withReal(problem_.precision, [&]<typename T>(T) {
            const T* left = array<T>(product.left);
            const T* right = array<T>(product.right);
            T* result = array<T>(product.result);
            if (product.transposesRight()) {
                multiplyRowsOnDevice(left, right, result, product.m, product.n, product.k);
            } else {
                multiplyOnDevice(product.transposesLeft() ? StridedMatrix<T>{left, 1, product.m}
                                                          : StridedMatrix<T>{left, product.k, 1},
                                 right, result, product.m, product.n, product.k);
            }
        });
    }

    void update(NmfArray factor, std::size_t count, std::optional<std::size_t> step) override {
        withReal(problem_.precision, [&]<typename T>(T) {
            const double explained = updateFactor(array<T>(factor), array<T>(NmfArray::Numerator),
                                                  array<T>(NmfArray::Denominator), count);
            if (step) {
                problem_.explained.as<T>()[*step] = static_cast<T>(explained);
            }
        });
    }

    NmfProblem& problem_;
    /// In the order of NmfArray.
    std::vector<Numbers> arrays_;
};

} // namespace

AccVariants nmfOpenaccVariants() {
    return {{{.algorithm = "nmf",
              .name = "directives",
              .summary = "six products and two updates a step, each a parallel loop"},
             runOf<AccNmf, NmfProblem>()}};
}

} // namespace speedlab
