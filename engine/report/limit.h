#pragma once

#include "core/result.h"

namespace speedlab {

enum class TensorCoreUse { None, Certain, WherePresent };

/// Our kernels record theirs. A vendor's library may use them unasked.
TensorCoreUse tensorCoreUseOf(const Result& row);

/// What holds a trusted point back, as far as its figures show, without the subject: "is limited by
/// arithmetic, at 80% of…". `series` has the rows of its series, and nulls. Empty if they show nothing.
std::string limitOf(const Result& row, const std::vector<const Result*>& series);

} // namespace speedlab
