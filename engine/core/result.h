#pragma once

#include "core/device.h"
#include "core/value.h"

#include <optional>
#include <string>
#include <vector>

namespace speedlab {

enum class Status { Ok, Wrong, NotConverged, Skipped, Failed, Crashed, Timeout, Cancelled };

std::string toText(Status status);
/// Throws InputError.
Status parseStatus(std::string_view text);

/// Empty where it was not measured.
using Figure = std::optional<double>;

/// One point. docs/formats.md describes the fields.
struct Result {
    std::string algorithm;
    std::string device;
    std::string deviceName;
    std::string variant;
    std::string precision;
    std::string size;

    std::string machine;
    std::string driver;
    /// DEVICE/VARIANT, or MACHINE@DEVICE/VARIANT if it ran elsewhere.
    std::string baseline;
    std::string input;
    std::string inputSha256;

    Status status = Status::Failed;
    std::string message;
    /// Reasons to distrust the point that do not change its status, such as a race in its kernel.
    std::vector<std::string> warnings;

    Figure computeSeconds;
    Figure computeQ1Seconds;
    Figure computeQ3Seconds;
    std::vector<double> sampleSeconds;
    Figure uploadSeconds;
    Figure downloadSeconds;
    Figure totalSeconds;
    Figure buildSeconds;
    Figure setupSeconds;
    /// The kernels' time by the device's own clock, where that agrees with the host's.
    Figure deviceSeconds;
    /// For a point that was skipped as too slow: its compute time at the series' last rate.
    Figure predictedSeconds;

    Figure gflops;
    Figure gbytesPerSecond;
    /// The device's measured peaks, for the roofline.
    Figure peakGflops;
    Figure peakGbytesPerSecond;
    Figure speedup;
    Figure speedupTotal;
    Figure speedupEstimated;
    Figure error;
    Figure tolerance;
    /// Whether operands and answer fit in the device's largest cache, as measured or else as reported.
    std::optional<bool> fitsCache;

    Values values;
    Values parameters;
    /// The residual at each step.
    std::vector<double> history;
    /// Files keep it with their devices, not in each row. Read it through deviceLabelOf().
    std::string deviceLabel;

    bool ranOnHost() const { return backendNamed(device).isHost; }
    bool isOk() const { return status == Status::Ok; }
    /// "opencl:0.0/tuned"
    std::string series() const { return device + "/" + variant; }
    bool operator==(const Result&) const = default;
};

/// Its device's label; for a row that has none, one derived from its device's name and driver.
std::string deviceLabelOf(const Result& row);

struct Machine {
    std::string label;
    std::string cpu;
    std::uint64_t memoryBytes = 0;
    std::string system;
    /// ISO 8601, UTC.
    std::string date;

    /// This machine, now. Its label is the host name, or $SPEEDLAB_MACHINE.
    static Machine current();
};

/// A machine with its devices.
struct Origin {
    Machine machine;
    std::vector<Device> devices;
};

/// The content of a results file. A row's `machine` is the label of one of the origins.
struct ResultSet {
    /// One, unless results were merged.
    std::vector<Origin> origins;
    std::vector<Result> results;
};

/// Labels the origins' devices, and the rows that ran on them.
void labelResults(ResultSet& set);

} // namespace speedlab
