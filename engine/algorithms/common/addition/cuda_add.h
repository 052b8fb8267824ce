#pragma once

#include "algorithms/common/addition/add_problem.h"
#include "backends/cuda/runtime/cuda_run.h"

namespace speedlab {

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

} // namespace speedlab
