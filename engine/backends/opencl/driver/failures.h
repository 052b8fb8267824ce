#pragma once

#include <string>

namespace speedlab {

/// "CL_OUT_OF_RESOURCES (-5)"
std::string openClErrorName(int code);

/// Call within a catch block. Throws the exception again, and one of OpenCL's as an Error that users can
/// read, or as Unsupported where it only means that the job is too much for the device.
[[noreturn]] void rethrowExplained();

} // namespace speedlab
