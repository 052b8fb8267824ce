#pragma once

#include "support/running.h"
#include "support/testing.h"

#include <algorithm>

namespace speedlab {

inline Input matrixOf(std::size_t rows, std::size_t columns, const std::vector<double>& values,
                      double scale = 1) {
    Matrix matrix(rows, columns);
    std::ranges::transform(values, matrix.values.as<double>().begin(),
                           [scale](double value) { return value * scale; });
    return {"given", "", matrix};
}

inline std::vector<double> valuesOf(const Answer& answer) {
    const Numbers numbers = std::get<Matrix>(answer.data).values.converted(Precision::F64);
    return {numbers.as<double>().begin(), numbers.as<double>().end()};
}

/// Runs set-ups on our own variants, for the tests of an algorithm.
class Solver {
public:
    /// Every point must be ok, with both shapes of the tuned kernel.
    std::vector<Point> solve(Setup setup) {
        setup.on = setup.on.empty() ? std::vector<std::string>{"host/all", "opencl/naive", "opencl/tuned"}
                                    : setup.on;
        std::vector<Point> points = bench_.runOnce(setup);
        setup.on = {"opencl/tuned"};
        setup.settings["shape"] = "gpu";
        std::ranges::move(bench_.runOnce(setup), std::back_inserter(points));
        for (const Point& point : points) {
            [&] { VERIFY_STATUS(point, Status::Ok); }();
        }
        return points;
    }

    void expectValue(const Setup& setup, const std::string& name, double expected, double tolerance = 0) {
        for (const Point& point : solve(setup)) {
            QVERIFY2(point.result.isOk() &&
                         std::abs(numberOf(point.result.values, name) - expected) <= tolerance,
                     accountOf(point.result).c_str());
        }
    }

    std::string refusalOf(Setup setup) {
        setup.on = {"host/serial"};
        std::string message;
        const std::string early = testing::refusalOf([&] {
            const Point point = bench_.runOnce(setup).at(0);
            message = point.inputRefused ? point.result.message : "";
        });
        return early + message;
    }

private:
    Bench bench_;
};

} // namespace speedlab
