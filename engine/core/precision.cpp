#include "core/precision.h"

#include "core/errors.h"

#include <limits>

namespace speedlab {

std::string toText(Precision precision) {
    if (precision == Precision::U32) {
        return "u32";
    }
    return precision == Precision::F32 ? "f32" : "f64";
}

Precision parsePrecision(std::string_view text) {
    for (const Precision precision : {Precision::F32, Precision::F64, Precision::U32}) {
        if (text == toText(precision)) {
            return precision;
        }
    }
    throw InputError("unknown precision '{}': choose f32, f64 or u32", text);
}

double epsilonOf(Precision precision) {
    return withType(precision, []<typename T>(T) { return double(std::numeric_limits<T>::epsilon()); });
}

} // namespace speedlab
