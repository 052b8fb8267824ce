#pragma once

#include "backends/host/runtime/host_run.h"

namespace speedlab {

/// Those of memory_probes.h and typed_probes.h that the host has.
HostVariants profileHostVariants();

} // namespace speedlab
