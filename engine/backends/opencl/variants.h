#pragma once

#include "backends/opencl/runtime/cl_job.h"

/// The parts of OpenCL's table.
namespace speedlab {

ClVariants rotateKernels();
ClVariants gemmKernels();

ClVariants gemmWithClBlast();

} // namespace speedlab
