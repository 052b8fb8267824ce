#pragma once

#include "core/base/stopwatch.h"
#include "helper/helper.h"

namespace speedlab {

/// A question to one helper about its devices, which is asked at once and answered later.
class Inquiry {
public:
    Inquiry(const std::string& backend, const std::vector<std::string>& arguments);

    /// Waits until 9 s after the search began. A failure comes back as an inventory with one problem.
    Inventory answer(const Stopwatch& searching, const std::atomic<bool>& stop);
    /// Whether the helper did not start, crashed or hung.
    bool hasFailed() const { return !failure_.empty(); }

private:
    std::optional<Helper> helper_;
    std::string failure_;
};

} // namespace speedlab
