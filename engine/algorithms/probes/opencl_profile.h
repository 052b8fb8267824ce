#pragma once

#include "backends/opencl/runtime/cl_job.h"

namespace speedlab {

/// Those of memory_probes.h.
ClVariants memoryProbeVariants();
/// Those of typed_probes.h.
ClVariants typedProbeVariants();

} // namespace speedlab
