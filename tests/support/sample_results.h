#pragma once

#include "core/result.h"

namespace speedlab::testing {

/// An ok point of gemm, with quartiles 1% from its median and a total of twice its compute time.
inline Result timedRow(const std::string& device, const std::string& variant, double seconds,
                       const std::string& size = "64") {
    Result row;
    row.algorithm = "gemm";
    row.device = device;
    row.deviceName = device == "host" ? "Processor" : "Card";
    row.variant = variant;
    row.precision = "f32";
    row.size = size;
    row.machine = "desk";
    row.status = Status::Ok;
    row.computeSeconds = seconds;
    row.computeQ1Seconds = seconds * 0.99;
    row.computeQ3Seconds = seconds * 1.01;
    row.sampleSeconds = {seconds * 0.99, seconds, seconds * 1.01};
    row.totalSeconds = 2 * seconds;
    row.parameters["seed"] = std::int64_t{1};
    return row;
}

/// The rows as a machine of this label and processor would have saved them.
inline ResultSet savedOn(const std::string& label, const std::string& cpu, std::vector<Result> rows) {
    for (Result& row : rows) {
        row.machine = label;
    }
    return {{{{label, cpu, 1 << 30, "Linux", "2026-01-02T03:04:05Z"}, {}}}, rows};
}

} // namespace speedlab::testing
