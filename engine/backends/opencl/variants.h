#pragma once

#include "backends/opencl/runtime/cl_job.h"

/// The parts of OpenCL's table.
namespace speedlab {

ClVariants probeKernels();
ClVariants rotateKernels();
ClVariants gemmKernels();
ClVariants addKernels();
ClVariants dotKernels();
ClVariants normKernels();
ClVariants transposeKernels();
ClVariants spmvKernels();
ClVariants jacobiKernels();
ClVariants cgKernels();
ClVariants svdKernels();
ClVariants nmfKernels();
ClVariants brightSpotsKernels();

ClVariants gemmWithClBlast();
ClVariants basicsWithClBlast();
ClVariants jacobiWithClBlast();
ClVariants nmfWithClBlast();

} // namespace speedlab
