#pragma once

#include "backends/host/host_run.h"

/// The parts of the host's table.
namespace speedlab {

HostVariants probeLoops();
HostVariants rotateLoops();
HostVariants gemmLoops();
HostVariants basicsLoops();
HostVariants spmvLoops();
HostVariants jacobiLoops();
HostVariants cgLoops();
HostVariants bidiagLoops();
HostVariants svdLoops();
HostVariants nmfLoops();
HostVariants brightSpotsLoops();

HostVariants rotateWithOpenCv();
HostVariants sparseWithEigen();
HostVariants gemmWithOpenBlas();
HostVariants basicsWithOpenBlas();
HostVariants jacobiWithOpenBlas();
HostVariants svdWithOpenBlas();
HostVariants nmfWithOpenBlas();

} // namespace speedlab
