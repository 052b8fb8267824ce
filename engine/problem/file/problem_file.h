#pragma once

#include "core/data.h"
#include "core/kernel_source.h"
#include "core/parameter.h"
#include "core/size.h"
#include "problem/file/expression.h"

namespace speedlab {

/// A user's own problem, as docs/problem-files.md describes it.

enum class ElementType { F32, F64, I32, U32, U8, Rgba };

/// Calls `body` with a zero of the type; for rgba, with that of a channel.
template <typename Body>
decltype(auto) withElement(ElementType type, const Body& body) {
    switch (type) {
    case ElementType::F32:
        return body(float{});
    case ElementType::F64:
        return body(double{});
    case ElementType::I32:
        return body(std::int32_t{});
    case ElementType::U32:
        return body(std::uint32_t{});
    case ElementType::U8:
    case ElementType::Rgba:
        break;
    }
    return body(std::uint8_t{});
}

struct BufferSpec {
    enum class Use { Input, Output, InOut, Scratch };

    std::string name;
    ElementType type = ElementType::F32;
    std::vector<Expression> shape{};
    Use use = Use::Input;
    /// Uniform between the two, which are equal for one value. Every input has it.
    std::optional<std::pair<double, double>> fill{};

    bool isRead() const { return use == Use::Input || use == Use::InOut; }
    bool isAnswer() const { return use == Use::Output || use == Use::InOut; }
    std::size_t elementBytes() const {
        return type == ElementType::Rgba ? 4 : withElement(type, [](auto zero) { return sizeof(zero); });
    }
    /// The last extent gives the columns; a vector is one column. Throws InputError.
    Shape shapeIn(const Scope& scope) const;
};

struct ArgumentSpec {
    enum class Kind { Buffer, Int, Float, Double, Local };

    Kind kind = Kind::Int;
    /// For a buffer, its name.
    Expression value;
};

/// A launch, or else a loop over its `body`.
struct StepSpec {
    struct Loop {
        std::string variable;
        Expression from;
        Expression condition;
        Expression next;
        /// Two buffers' names, or none.
        std::vector<std::string> swap{};
    };

    std::string place;
    std::string kernel{};
    std::vector<Expression> global{};
    /// Empty if the driver is to choose.
    std::vector<Expression> local{};
    std::vector<ArgumentSpec> arguments{};
    std::optional<Loop> loop{};
    std::vector<StepSpec> body{};
};

struct VariantSpec {
    std::string name;
    std::string summary;
    /// Relative to the problem file.
    std::string source;
    std::vector<StepSpec> steps;
};

struct ProblemFile {
    static constexpr std::size_t mostBytes = 1 << 20;

    std::string id;
    std::string title{};
    std::string statement{};
    std::vector<std::string> dimensions{};
    /// These two in the form of --size.
    std::string sizes{};
    std::string tests{};
    std::vector<Parameter> parameters{};
    std::vector<BufferSpec> buffers{};
    std::optional<Expression> flops{};
    std::optional<Expression> bytes{};
    double absoluteTolerance = 0;
    double relativeTolerance = 0;
    /// The reference comes first.
    std::vector<VariantSpec> variants{};

    /// The dimensions and the parameters.
    Scope scopeOf(const Size& size, const Values& settings) const;
    std::size_t indexOf(const std::string& buffer) const;
};

/// Checks all that can be told without a size. Throws an InputError that names the key and its place.
ProblemFile parseProblem(std::string_view json);

} // namespace speedlab
