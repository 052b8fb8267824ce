#pragma once

#include "backends/openacc/acc_run.h"

/// The parts of OpenACC's table.
namespace speedlab {

AccVariants gemmDirectives();
AccVariants vectorAddDirectives();
AccVariants jacobiDirectives();
AccVariants nmfDirectives();
AccVariants brightSpotsDirectives();

} // namespace speedlab
