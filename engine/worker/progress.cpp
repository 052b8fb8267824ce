#include "worker/progress.h"

namespace speedlab {

void Progress::announce(const std::string& phase, double silenceSeconds) {
    // Each report wakes the application, which shares the machine with what is being timed.
    constexpr double intervalSeconds = 0.2;
    if (cancelled_) {
        throw Cancelled();
    }
    if (phase != last_.phase || silenceSeconds > last_.silenceSeconds + intervalSeconds ||
        sinceLast_.seconds() > intervalSeconds) {
        last_ = {phase, silenceSeconds};
        sinceLast_ = {};
        report_(last_);
    }
}

} // namespace speedlab
