#pragma once

#include "backends/opencl/runtime/cl_job.h"

namespace speedlab {

/// The job's variant of its problem file. Throws Unsupported if there is none of that name.
ClVariant fileVariant(const Job& job);

} // namespace speedlab
