#include "algorithms/dot.h"
#include "algorithms/norm.h"
#include "algorithms/transpose.h"
#include "algorithms/vector_add.h"
#include "backends/cuda/variants.h"
#include "backends/cuda/variants/basics_kernels.h"

namespace speedlab {
namespace {

class CudaAdd : public CudaRun {
public:
    CudaAdd(const CudaJob& context, AddProblem& problem)
        : CudaRun(context), count(problem.count), a(input(problem.a.values.memory())),
          b(input(problem.b.values.memory())), sum(output(problem.sum.values.memory())) {}

protected:
    std::size_t count;
    DeviceArray a;
    DeviceArray b;
    DeviceArray sum;
};

class NaiveAdd : public CudaAdd {
public:
    using CudaAdd::CudaAdd;

private:
    void enqueue(Progress& /*progress*/) override {
        withReal(precision(), [this]<typename T>(T) {
            launchNaiveAdd(stream(), a.as<T>(), b.as<T>(), sum.as<T>(), count);
        });
    }
};

/// geam adds in one pass, where copy and axpy take two. It works on tiles, so the elements are given to it as
/// columns of a convenient height, and a last short one.
class CublasAdd : public CudaAdd {
public:
    using CudaAdd::CudaAdd;

private:
    void enqueue(Progress& /*progress*/) override {
        constexpr std::size_t height = 4096;
        addColumns(0, height, count / height);
        addColumns(count - count % height, count % height, 1);
    }

    void addColumns(std::size_t first, std::size_t height, std::size_t columns) const {
        if (height * columns == 0) {
            return;
        }
        withReal(precision(), [&]<typename T>(T) {
            const T one = 1;
            const auto m = static_cast<int>(height);
            SPEEDLAB_NVIDIA_REAL(T, cublasSgeam, cublasDgeam)
            (cublas_, CUBLAS_OP_N, CUBLAS_OP_N, m, static_cast<int>(columns), &one, a.as<T>() + first, m,
             &one, b.as<T>() + first, m, sum.as<T>() + first, m);
        });
    }

    cublasHandle_t cublas_ = useCublas();
};

class CublasDot : public CudaRun {
public:
    CublasDot(const CudaJob& context, DotProblem& problem)
        : CudaRun(context), count_(static_cast<int>(problem.count)), a_(input(problem.a.values.memory())),
          b_(input(problem.b.values.memory())), dot_(output(problem.dot.memory())) {}

private:
    void enqueue(Progress& /*progress*/) override {
        withReal(precision(), [this]<typename T>(T) {
            SPEEDLAB_NVIDIA_REAL(T, cublasSdot, cublasDdot)
            (cublas_, count_, a_.as<T>(), 1, b_.as<T>(), 1, dot_.as<T>());
        });
    }

    int count_;
    DeviceArray a_;
    DeviceArray b_;
    DeviceArray dot_;
    cublasHandle_t cublas_ = useCublas(CUBLAS_POINTER_MODE_DEVICE);
};

/// cuBLAS has no norm of a matrix. CUB gives each row one block of threads, so very long rows go to asum.
class CubNorm : public CudaRun {
public:
    CubNorm(const CudaJob& context, NormProblem& problem)
        : CudaRun(context), rows_(static_cast<int>(problem.a.rows)),
          columns_(static_cast<int>(problem.a.columns)), a_(input(problem.a.values.memory())),
          norm_(output(problem.norm.memory())), sums_(scratch(problem.a.rows)) {
        noteLibrary(fmt::format("CUB {}.{}.{}", cubVersion() / 100000, cubVersion() / 100 % 1000,
                                cubVersion() % 100));
        if (columns_ > 1 << 20) {
            cublas_ = useCublas(CUBLAS_POINTER_MODE_DEVICE);
        }
        std::size_t forSums = 0;
        std::size_t forLargest = 0;
        withReal(precision(), [&]<typename T>(T) {
            sumRows<T>(nullptr, forSums);
            findLargest<T>(nullptr, forLargest);
        });
        workspace_ = allocate(std::max(forSums, forLargest));
    }

private:
    template <typename T>
    void sumRows(void* workspace, std::size_t& bytes) const {
        require(cubRowSums(workspace, bytes, a_.as<T>(), sums_.as<T>(), rows_, columns_, stream()),
                "CUB's segmented reduction");
    }

    template <typename T>
    void findLargest(void* workspace, std::size_t& bytes) const {
        require(cubLargest(workspace, bytes, sums_.as<T>(), norm_.as<T>(), rows_, stream()), "CUB's maximum");
    }

    void enqueue(Progress& /*progress*/) override {
        withReal(precision(), [this]<typename T>(T) {
            if (cublas_ == nullptr) {
                sumRows<T>(workspace_.address, workspace_.bytes);
            }
            for (std::ptrdiff_t row = 0; cublas_ != nullptr && row < rows_; ++row) {
                SPEEDLAB_NVIDIA_REAL(T, cublasSasum, cublasDasum)
                (cublas_, columns_, a_.as<T>() + row * columns_, 1, sums_.as<T>() + row);
            }
            findLargest<T>(workspace_.address, workspace_.bytes);
        });
    }

    int rows_;
    int columns_;
    DeviceArray a_;
    DeviceArray norm_;
    DeviceArray sums_;
    DeviceArray workspace_;
    cublasHandle_t cublas_ = nullptr;
};

class CublasTranspose : public CudaRun {
public:
    CublasTranspose(const CudaJob& context, TransposeProblem& problem)
        : CudaRun(context), rows_(static_cast<int>(problem.a.rows)),
          columns_(static_cast<int>(problem.a.columns)), a_(input(problem.a.values.memory())),
          transposed_(output(problem.transposed.values.memory())) {}

private:
    /// With beta = 0, geam does not read its second operand.
    void enqueue(Progress& /*progress*/) override {
        withReal(precision(), [this]<typename T>(T zero) {
            const T one = 1;
            SPEEDLAB_NVIDIA_REAL(T, cublasSgeam, cublasDgeam)
            (cublas_, CUBLAS_OP_T, CUBLAS_OP_N, rows_, columns_, &one, a_.as<T>(), columns_, &zero,
             transposed_.as<T>(), rows_, transposed_.as<T>(), rows_);
        });
    }

    int rows_;
    int columns_;
    DeviceArray a_;
    DeviceArray transposed_;
    cublasHandle_t cublas_ = useCublas();
};

} // namespace

CudaVariants basicsWithCuda() {
    return {
        {{"", "vector-add", "naive", "a thread for each element"}, runOf<NaiveAdd, AddProblem>()},
        cudaLibraryVariant("vector-add", "cuBLAS's geam", cublasLibrary(), runOf<CublasAdd, AddProblem>()),
        cudaLibraryVariant("matrix-add", "cuBLAS's geam", cublasLibrary(), runOf<CublasAdd, AddProblem>()),
        cudaLibraryVariant("dot", "cuBLAS's dot, with its result on the device", cublasLibrary(),
                           runOf<CublasDot, DotProblem>()),
        cudaLibraryVariant("norm", "CUB's segmented reduction, then its maximum", cublasLibrary(),
                           runOf<CubNorm, NormProblem>()),
        cudaLibraryVariant("transpose", "cuBLAS's geam", cublasLibrary(),
                           runOf<CublasTranspose, TransposeProblem>())};
}

} // namespace speedlab
