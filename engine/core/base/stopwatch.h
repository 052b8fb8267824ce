#pragma once

#include <chrono>

namespace speedlab {

/// The one host clock by which everything is timed. It starts when it is made.
class Stopwatch {
public:
    double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point start_ = Clock::now();
};

template <typename Action>
double secondsOf(const Action& action) {
    const Stopwatch stopwatch;
    action();
    return stopwatch.seconds();
}

} // namespace speedlab
