#include "core/array.h"

#include "core/base/errors.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace speedlab {
namespace {

template <typename To>
To narrowed(double value) {
    if constexpr (std::is_integral_v<To>) {
        if (!(value >= 0 && value <= std::numeric_limits<To>::max()) || value != std::floor(value)) {
            throw InputError("u32 holds whole numbers from 0 to 4294967295, and the input has {}", value);
        }
    } else if (std::isfinite(value) && std::abs(value) > std::numeric_limits<To>::max()) {
        throw InputError("the input has {}, which is too large for f32: use f64", value);
    }
    return static_cast<To>(value);
}

} // namespace

Numbers Numbers::converted(Precision precision) const {
    if (precision == precision_) {
        return *this;
    }
    Numbers result(precision, size());
    withType(precision_, [&]<typename From>(From) {
        withType(precision, [&]<typename To>(To) {
            std::ranges::transform(as<From>(), result.as<To>().begin(), narrowed<To>);
        });
    });
    return result;
}

} // namespace speedlab
