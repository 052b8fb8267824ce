#pragma once

#include "backends/host/host_run.h"

/// The parts of the host's table.
namespace speedlab {

HostVariants rotateLoops();
HostVariants gemmLoops();

HostVariants rotateWithOpenCv();
HostVariants gemmWithOpenBlas();

} // namespace speedlab
