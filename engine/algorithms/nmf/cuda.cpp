#include "algorithms/nmf/cuda_kernels.h"
#include "algorithms/nmf/iteration.h"
#include "found/cuda_variants.h"

namespace speedlab {
namespace {

/// The whole run is recorded once as a graph, which spares each of its short kernels most of the launch
/// overhead.
class CublasNmf : public CudaRun, private NmfOperations {
public:
    CublasNmf(const CudaJob& context, NmfProblem& problem)
        : CudaRun(context), problem_(problem), startW_(input(problem.startW.values.memory())),
          startH_(input(problem.startH.values.memory())), explained_(output(problem.explained.memory())),
          arrays_{input(problem.a.values.memory()),  output(problem.w.values.memory()),
                  output(problem.h.values.memory()), scratch(problem.rank * problem.rank),
                  scratch(nmfScratchCount(problem)), scratch(nmfScratchCount(problem))} {}

    bool setUp() override {
        constexpr std::size_t mostRecordedSteps = 2000;
        const bool pinned = CudaRun::setUp();
        if (problem_.iterations > mostRecordedSteps) {
            return pinned;
        }
        require(cudaStreamBeginCapture(stream(), cudaStreamCaptureModeRelaxed), "cudaStreamBeginCapture");
        cudaGraph_t recorded = nullptr;
        try {
            iterate(problem_, [] {});
        } catch (const Error&) {
            // The stream serves later jobs too.
            cudaStreamEndCapture(stream(), &recorded);
            throw;
        }
        require(cudaStreamEndCapture(stream(), &recorded), "cudaStreamEndCapture");
        cudaGraphExec_t ready = nullptr;
        const cudaError_t status = cudaGraphInstantiate(&ready, recorded, 0);
        cudaGraphDestroy(recorded);
        require(status, "cudaGraphInstantiate");
        graph_.reset(ready);
        parameters["graph"] = true;
        return true;
    }

private:
    const DeviceArray& array(NmfArray name) const { return arrays_[static_cast<std::size_t>(name)]; }

    void enqueue(Progress& progress) override {
        if (graph_) {
            require(cudaGraphLaunch(graph_.get(), stream()), "cudaGraphLaunch");
        } else {
            iterate(problem_, progress);
        }
    }

    void start() override {
        copy(array(NmfArray::W).address, startW_.address, startW_.bytes);
        copy(array(NmfArray::H).address, startH_.address, startH_.bytes);
        require(cudaMemsetAsync(explained_.address, 0, explained_.bytes, stream()), "cudaMemsetAsync");
    }

    /// cuBLAS is column-major, and a row-major matrix is its transpose there, so the operands change places.
    void multiply(const NmfProduct& product) override {
        const auto n = static_cast<int>(product.n);
        withReal(precision(), [&]<typename T>(T zero) {
            const T one = 1;
            SPEEDLAB_NVIDIA_REAL(T, cublasSgemm, cublasDgemm)
            (cublas_, product.transposesRight() ? CUBLAS_OP_T : CUBLAS_OP_N,
             product.transposesLeft() ? CUBLAS_OP_T : CUBLAS_OP_N, n, static_cast<int>(product.m),
             static_cast<int>(product.k), &one, array(product.right).as<T>(),
             static_cast<int>(product.rightStride()), array(product.left).as<T>(),
             static_cast<int>(product.leftStride()), &zero, array(product.result).as<T>(), n);
        });
    }

    void update(NmfArray factor, std::size_t count, std::optional<std::size_t> step) override {
        withReal(precision(), [&]<typename T>(T) {
            launchNmfUpdate(stream(), array(factor).as<T>(), array(NmfArray::Numerator).as<T>(),
                            array(NmfArray::Denominator).as<T>(), count,
                            static_cast<T>(nmfFloor(precision())),
                            step ? explained_.as<T>() + *step : nullptr);
        });
    }

    NmfProblem& problem_;
    DeviceArray startW_;
    DeviceArray startH_;
    DeviceArray explained_;
    std::vector<DeviceArray> arrays_;
    cublasHandle_t cublas_ = useCublas();
    std::unique_ptr<CUgraphExec_st, decltype(&cudaGraphExecDestroy)> graph_{nullptr, cudaGraphExecDestroy};
};

} // namespace

CudaVariants nmfCudaVariants() {
    return {cudaLibraryVariant("nmf", "cuBLAS's gemm and an update kernel, replayed as one graph",
                               cublasLibrary(), runOf<CublasNmf, NmfProblem>())};
}

} // namespace speedlab
