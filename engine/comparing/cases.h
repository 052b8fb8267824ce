#pragma once

#include "core/result.h"

/// What a saved row computed, apart from where and how.
namespace speedlab {

/// A built-in algorithm's own parameters, with the defaults of those that the row lacks. Empty for a problem
/// file, whose settings a row does not tell from its kernels' parameters.
Values algorithmSettingsOf(const Result& row);

/// Equal for rows of the same algorithm, precision, size or content of files, settings and swept value.
std::string computationKeyOf(const Result& row);

/// "gemm 512", "rotate 512, angle=45": with the precision and the settings where they are not the default.
std::string computationNameOf(const Result& row);

/// "gemm at 64, 128 and 3 more; dot at 1024"
std::string casesInWords(const std::vector<Result>& results);

} // namespace speedlab
