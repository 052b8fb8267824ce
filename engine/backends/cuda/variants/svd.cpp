#include "algorithms/random.h"
#include "backends/cuda/variants.h"
#include "worker/witnessed.h"

namespace speedlab {
namespace {

/// cuSOLVER takes the tall form in columns, and overwrites it. Both are seen to outside the clock.
class CusolverFactors : public CudaRun {
public:
    CusolverFactors(const CudaJob& context, FactorProblem& problem)
        : CudaRun(context), problem_(problem), m_(static_cast<int>(problem.m)),
          n_(static_cast<int>(problem.n)), columns_(precision(), problem.m * problem.n),
          leftColumns_(precision(), problem.left.values.size()),
          exponent_(problem.copyScaledColumns(columns_)), original_(input(columns_.memory())),
          diagonal_(output(problem.diagonal.memory())), status_(allocate(sizeof(int))),
          // gebrd may write n numbers, one more than the answer has.
          small_(scratch(3 * problem.n)) {
        if (problem.offDiagonal.size() != 0) {
            offDiagonal_ = output(problem.offDiagonal.memory());
        }
        if (problem.wantsVectors) {
            left_ = output(leftColumns_.memory());
            // Vᵀ in columns is V in rows.
            right_ = output(problem.right.values.memory());
        }
        // orgbr turns the reflectors into U where they lie.
        a_ = problem.wantsVectors && !problem.isSvd() ? left_ : scratch(columns_.size());
        withReal(precision(), [this]<typename T>(T) { makeRoom<T>(); });
        parameters["routine"] = std::string(problem.isSvd() ? "gesvd" : "gebrd");
    }

    bool overwritesInput() const override { return true; }

    void poison() override {
        if (problem_.wantsVectors) {
            speedlab::poison(leftColumns_);
        }
        CudaRun::poison();
    }

    void restore() override {
        copy(a_.address, original_.address, original_.bytes);
        device.finish();
    }

    void deliver() override {
        CudaRun::deliver();
        int status = 0;
        copy(&status, status_.address, sizeof(status));
        device.finish();
        if (status != 0) {
            throw Error("cuSOLVER failed with the code {}", status);
        }
        problem_.unscale(exponent_);
        if (problem_.wantsVectors) {
            copyFromColumns(leftColumns_, problem_.left);
        }
    }

private:
    template <typename T>
    void makeRoom() {
        if (problem_.isSvd()) {
            SPEEDLAB_NVIDIA_REAL(T, cusolverDnSgesvd_bufferSize, cusolverDnDgesvd_bufferSize)
            (solver_, m_, n_, &room_);
        } else {
            SPEEDLAB_NVIDIA_REAL(T, cusolverDnSgebrd_bufferSize, cusolverDnDgebrd_bufferSize)
            (solver_, m_, n_, &room_);
        }
        if (!problem_.isSvd() && problem_.wantsVectors) {
            const auto& roomFor =
                SPEEDLAB_NVIDIA_REAL(T, cusolverDnSorgbr_bufferSize, cusolverDnDorgbr_bufferSize);
            int forLeft = 0;
            int forRight = 0;
            roomFor(solver_, CUBLAS_SIDE_LEFT, m_, n_, n_, a_.as<T>(), m_, small_.as<T>(), &forLeft);
            roomFor(solver_, CUBLAS_SIDE_RIGHT, n_, n_, n_, right_.as<T>(), n_, small_.as<T>(), &forRight);
            room_ = std::max({room_, forLeft, forRight});
        }
        work_ = scratch(static_cast<std::size_t>(room_));
    }

    template <typename T>
    void decompose() {
        const signed char wanted = problem_.wantsVectors ? 'S' : 'N';
        const auto& gesvd = SPEEDLAB_NVIDIA_REAL(T, cusolverDnSgesvd, cusolverDnDgesvd);
        gesvd(solver_, wanted, wanted, m_, n_, a_.as<T>(), m_, diagonal_.as<T>(), left_.as<T>(), m_,
              right_.as<T>(), n_, work_.as<T>(), room_, small_.as<T>(), status_.as<int>());
    }

    template <typename T>
    void bidiagonalise() {
        T* beside = small_.as<T>();
        T* leftTaus = beside + n_;
        T* rightTaus = leftTaus + n_;
        const auto& gebrd = SPEEDLAB_NVIDIA_REAL(T, cusolverDnSgebrd, cusolverDnDgebrd);
        gebrd(solver_, m_, n_, a_.as<T>(), m_, diagonal_.as<T>(), beside, leftTaus, rightTaus, work_.as<T>(),
              room_, status_.as<int>());
        if (n_ > 1) {
            copy(offDiagonal_.address, beside, offDiagonal_.bytes);
        }
        if (!problem_.wantsVectors) {
            return;
        }
        const std::size_t rowBytes = problem_.n * sizeof(T);
        require(cudaMemcpy2DAsync(right_.address, rowBytes, a_.address, problem_.m * sizeof(T), rowBytes,
                                  problem_.n, cudaMemcpyDeviceToDevice, stream()),
                "cudaMemcpy2DAsync");
        const auto& orgbr = SPEEDLAB_NVIDIA_REAL(T, cusolverDnSorgbr, cusolverDnDorgbr);
        orgbr(solver_, CUBLAS_SIDE_RIGHT, n_, n_, n_, right_.as<T>(), n_, rightTaus, work_.as<T>(), room_,
              status_.as<int>());
        orgbr(solver_, CUBLAS_SIDE_LEFT, m_, n_, n_, a_.as<T>(), m_, leftTaus, work_.as<T>(), room_,
              status_.as<int>());
    }

    void enqueue(Progress& /*progress*/) override {
        withReal(precision(),
                 [this]<typename T>(T) { problem_.isSvd() ? decompose<T>() : bidiagonalise<T>(); });
    }

    FactorProblem& problem_;
    cusolverDnHandle_t solver_ = useCusolver();
    int m_;
    int n_;
    Numbers columns_;
    Numbers leftColumns_;
    int exponent_;
    DeviceArray original_;
    DeviceArray diagonal_;
    DeviceArray status_;
    /// B's neighbours and the two sides' taus.
    DeviceArray small_;
    DeviceArray offDiagonal_;
    DeviceArray left_;
    DeviceArray right_;
    DeviceArray a_;
    DeviceArray work_;
    int room_ = 0;
};

} // namespace

CudaVariants svdWithCuda() {
    return {
        cudaLibraryVariant("bidiag", "cuSOLVER's gebrd", cusolverLibrary(),
                           witnessedRunOf<CusolverFactors>()),
        cudaLibraryVariant("svd", "cuSOLVER's gesvd", cusolverLibrary(), witnessedRunOf<CusolverFactors>())};
}

} // namespace speedlab
