#pragma once

#include "algorithms/probes/probes.h"

#include <array>

/// The probes of a profile for arithmetic in other types than f32 and f64.
namespace speedlab {

struct ArithmeticType {
    enum class Form { MultiplyAdd, DotProduct, MatrixProduct };

    const char* id;
    const char* title;
    /// Selects it in a kernel.
    const char* macro;
    Form form;
    /// The multiply-adds of one lane in one step.
    std::size_t depth;
};

inline constexpr std::array<ArithmeticType, 7> arithmeticTypes{
    {{"profile-f16", "f16", "F16", ArithmeticType::Form::MultiplyAdd, 1},
     {"profile-int32", "int32", "INT32", ArithmeticType::Form::MultiplyAdd, 1},
     {"profile-int8", "int8 dot", "INT8", ArithmeticType::Form::DotProduct, 4},
     {"profile-tensor-f64", "tensor f64", "TENSOR_F64", ArithmeticType::Form::MatrixProduct, 4},
     {"profile-tensor-tf32", "tensor TF32", "TENSOR_TF32", ArithmeticType::Form::MatrixProduct, 8},
     {"profile-tensor-f16", "tensor f16", "TENSOR_F16", ArithmeticType::Form::MatrixProduct, 16},
     {"profile-tensor-int8", "tensor int8", "TENSOR_INT8", ArithmeticType::Form::MatrixProduct, 32}}};

/// For each of LANES: x = i mod 512, and then STEPS times
/// - x ← 1 · x + 1, where every 16th term is −14;
/// - or x ← x + the dot product of x's signed bytes with those of factor();
/// - or x ← x + an element of a product of matrices of ones.
class TypedProblem : public ProbeProblem {
public:
    static constexpr std::size_t period = 512;

    explicit TypedProblem(const Task& task);

    std::int32_t factor() const { return type.form == ArithmeticType::Form::DotProduct ? 0x0705fd02 : 1; }

    ArithmeticType type;
    std::size_t steps;

private:
    double expected(std::size_t index) const override { return ends_[index % period]; }

    std::array<std::uint32_t, period> ends_{};
};

std::vector<Algorithm> typedProbes();

} // namespace speedlab
