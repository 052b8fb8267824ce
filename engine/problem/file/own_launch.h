#pragma once

#include "core/kernel_source.h"
#include "problem/facts.h"
#include "problem/file/expression.h"

namespace speedlab {

/// What a user's kernel asks for in a line such as
/// // speedlab: {"global": ["ceil(n / 4)", "m"], "local": ["8", "8"], "set": {"tile": 8}}
struct OwnLaunch {
    /// Either may be empty. With `global` alone the driver chooses the work-groups.
    std::vector<Expression> global;
    std::vector<Expression> local;
    TypedSettings settings;
    /// "mine.cl:3"
    std::string place;

    bool hasShape() const { return !global.empty() || !local.empty(); }
};

/// All empty if there is no such line. Throws an InputError that names the line and the cause.
OwnLaunch ownLaunchIn(const KernelSource& source);

} // namespace speedlab
