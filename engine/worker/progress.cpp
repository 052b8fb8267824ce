#include "worker/progress.h"

#include <utility>

namespace speedlab {

void Progress::announce(const std::string& phase, double silenceSeconds) {
    // Each report wakes the application, which shares the machine with what is being timed.
    constexpr double intervalSeconds = 0.2;
    if (cancelled_) {
        throw Cancelled();
    }
    if (phase != last_.phase || silenceSeconds > last_.silenceSeconds + intervalSeconds ||
        sinceLast_.seconds() > intervalSeconds) {
        last_ = {phase, silenceSeconds, last_.compileSeconds};
        sinceLast_ = {};
        report_(last_);
    }
}

void Progress::allowCompiling(double cpuSeconds) {
    if (std::exchange(last_.compileSeconds, cpuSeconds) != cpuSeconds) {
        report_(last_);
    }
}

} // namespace speedlab
