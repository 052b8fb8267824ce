#pragma once

#include "backends/openacc/acc_run.h"

/// The parts of OpenACC's table.
namespace speedlab {

AccVariants gemmDirectives();

} // namespace speedlab
