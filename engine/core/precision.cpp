#include "core/precision.h"

#include "core/base/enum_table.h"
#include "core/base/errors.h"

#include <limits>

namespace speedlab {
namespace {

constexpr EnumTable<Precision, 3> precisions{
    {{{Precision::F32, "f32"}, {Precision::F64, "f64"}, {Precision::U32, "u32"}}}};

} // namespace

std::string toText(Precision precision) {
    return precisions.nameOf(precision);
}

Precision parsePrecision(std::string_view text) {
    if (const std::optional<Precision> precision = precisions.find(text)) {
        return *precision;
    }
    throw InputError("unknown precision '{}': choose f32, f64 or u32", text);
}

const char* kernelTypeOf(Precision precision) {
    switch (precision) {
    case Precision::F32:
        return "float";
    case Precision::F64:
        return "double";
    case Precision::U32:
        return "uint";
    }
    throw std::logic_error("no such precision");
}

double epsilonOf(Precision precision) {
    return withType(precision, []<typename T>(T) { return double(std::numeric_limits<T>::epsilon()); });
}

} // namespace speedlab
