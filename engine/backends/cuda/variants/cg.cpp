#include "algorithms/iterations/cg_steps.h"
#include "backends/cuda/variants.h"
#include "backends/cuda/variants/cusparse_run.h"
#include "backends/cuda/variants/iteration.h"
#include "backends/cuda/variants/solver_kernels.h"

namespace speedlab {
namespace {

/// The steps of CG from cuSPARSE and cuBLAS, with the scalars on the device.
template <typename T>
class LibraryCg final : public CusparseRun, private CgSteps {
public:
    LibraryCg(const CudaJob& context, CgProblem& problem) : LibraryCg(context, problem.a, ruleOf(problem)) {
        vectors_[Given] = input(problem.start.memory());
        vectors_[B] = input(problem.b.memory());
        vectors_[X] = output(problem.x.memory());
        preconditioner_ = input(problem.preconditioner.memory());
        records_ = scratch(problem.convergence.maxSteps + 1);
        solve_ = [this, &problem](Progress& progress) {
            iterateOn(device, problem.convergence, records_.as<T>(), progress,
                      [this](std::size_t step) { advance(step); });
        };
    }

    LibraryCg(const CudaJob& context, NasCgProblem& problem) : LibraryCg(context, problem.a, {}) {
        vectors_[Given] = input(problem.ones.memory());
        vectors_[B] = scratch(problem.size.n);
        vectors_[X] = scratch(problem.size.n);
        records_ = output(problem.figures.memory());
        solve_ = [this, &problem](Progress& progress) {
            for (std::size_t iteration = 0; iteration < problem.size.iterations; ++iteration) {
                invert(iteration);
                progress();
            }
        };
    }

private:
    LibraryCg(const CudaJob& context, const SparseMatrix& a, const CgRule& rule)
        : CusparseRun(context, a), CgSteps(rule), n_(static_cast<int>(a.rows)), kernels_{stream(), a.rows} {
        for (const Vector vector : {R, Z, P, Q}) {
            vectors_[vector] = scratch(a.rows);
        }
    }

    void enqueue(Progress& progress) override { solve_(progress); }

    T* at(Vector vector) const { return vectors_[vector].template as<T>(); }
    T* scalar(CgScalar::Name name) const { return scalars_.as<T>() + name; }

    void multiply(Vector from, Vector to) override { product(vectors_[from], vectors_[to]); }
    void copy(Vector from, Vector to) override { CudaRun::copy(at(to), at(from), vectors_[to].bytes); }
    void clear(Vector vector) override {
        require(cudaMemsetAsync(at(vector), 0, vectors_[vector].bytes, stream()), "cudaMemsetAsync");
    }
    void dot(Vector left, Vector right, CgScalar::Name result) override {
        SPEEDLAB_NVIDIA_REAL(T, cublasSdot, cublasDdot)
        (cublas_, n_, at(left), 1, at(right), 1, scalar(result));
    }
    void addScaled(CgScalar::Name factor, Vector from, Vector to) override {
        SPEEDLAB_NVIDIA_REAL(T, cublasSaxpy, cublasDaxpy)
        (cublas_, n_, scalar(factor), at(from), 1, at(to), 1);
    }
    void redirect(Vector from) override { kernels_.redirect(scalar(CgScalar::Beta), at(from), at(P)); }
    void precondition() override { kernels_.precondition(preconditioner_.as<T>(), at(R), at(Z)); }
    void derive(CgStage stage, std::optional<std::size_t> record) override {
        kernels_.derive(stage, rule, scalars_.as<T>(), record ? records_.as<T>() + *record : nullptr);
    }

    cublasHandle_t cublas_ = useCublas(CUBLAS_POINTER_MODE_DEVICE);
    int n_;
    SolverKernels<T> kernels_;
    std::array<DeviceArray, VectorCount> vectors_;
    DeviceArray scalars_ = scratch(CgScalar::Count);
    DeviceArray preconditioner_;
    DeviceArray records_;
    std::function<void(Progress&)> solve_;
};

} // namespace

CudaVariants cgWithCuda() {
    const std::string idea = "cuSPARSE's SpMV and cuBLAS's dot and axpy, with the scalars on the device";
    const auto createCg = [](const CudaJob& context, Problem& problem) {
        return withReal(context.job.task.precision,
                        [&]<typename T>(T) { return runOf<LibraryCg<T>, CgProblem>()(context, problem); });
    };
    return {cudaLibraryVariant("cg", idea, cusparseLibrary(), createCg),
            cudaLibraryVariant("nas-cg", idea, cusparseLibrary(), runOf<LibraryCg<double>, NasCgProblem>())};
}

} // namespace speedlab
