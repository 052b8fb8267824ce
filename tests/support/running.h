#pragma once

#include "discovery/discovery.h"
#include "execution/sweep.h"
#include "problem/catalogue.h"

#include <QTest>

/// Runs set-ups through the real helper programs, on the test's own thread.
namespace speedlab {

class Bench {
public:
    /// The devices are those that the environment offers at this moment.
    Bench() : inventory(discoverDevices(stop)) {}

    /// The last point brings its answers.
    std::vector<Point> run(const Setup& setup) {
        Plan plan = makePlan(setup, inventory);
        plan.wantsAnswers = true;
        return runPlan(plan);
    }

    std::vector<Point> runPlan(const Plan& plan) {
        std::vector<Point> points;
        Sweep(plan, helpers_, stop)
            .run([](const Activity&) {}, [&points](const Point& point) { points.push_back(point); });
        return points;
    }

    std::vector<Point> runOnce(Setup setup) {
        setup.timing = Timing::Once;
        return run(setup);
    }

    std::atomic<bool> stop = false;
    const Inventory inventory;

private:
    Helpers helpers_;
};

/// Where an algorithm takes a number of iterations, the later ones only repeat the first few.
inline Setup withFewIterations(Setup setup) {
    if (std::ranges::count(algorithmNamed(setup.algorithm).parameters, "iterations", &Parameter::name) != 0) {
        setup.settings["iterations"] = "4";
    }
    return setup;
}

inline std::string problemOf(const Inventory& inventory, const std::string& source) {
    const auto found = std::ranges::find(inventory.problems, source, &DriverProblem::source);
    return found == inventory.problems.end() ? "" : found->message;
}

/// For a failing test's message.
inline std::string accountOf(const Result& result) {
    return fmt::format("{} {} {} on {}: {} {}", result.algorithm, result.precision, result.size,
                       result.series(), toText(result.status), result.message);
}

#define VERIFY_STATUS(point, wanted)                                                                         \
    do {                                                                                                     \
        const Result verifiedResult = (point).result;                                                        \
        QVERIFY2(verifiedResult.status == (wanted), accountOf(verifiedResult).c_str());                      \
    } while (false)

} // namespace speedlab
