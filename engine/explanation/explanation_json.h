#pragma once

#include "core/messages/json.h"
#include "explanation/explanation.h"

namespace speedlab {

/// docs/explain.md describes the fields.
Json toJson(const Explanation& explanation);
Json totalsJson(const Counts& counts);
Json toJson(const KernelResources& kernel);

} // namespace speedlab
