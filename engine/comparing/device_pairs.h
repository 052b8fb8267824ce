#pragma once

#include "core/result.h"

namespace speedlab {

/// A device as a results file knows it. Ids move when a driver is installed, so its backend, name and order
/// among its twins identify it.
struct SavedDevice {
    std::string machine;
    std::string id;
    std::string backend;
    std::string name;
    int twin = 0;

    std::string label{};
    std::string type{};
    std::string driver{};
    /// Of a partition; else 0.
    std::int64_t partitionUnits = 0;
    /// The cases in which it was the fastest of its backend's devices.
    int wins = 0;

    bool ran(const Result& row) const { return row.machine == machine && row.device == id; }
    bool isSplit() const { return id.find('+') != std::string::npos; }
    bool isSameAs(const SavedDevice& other) const {
        return backend == other.backend && name == other.name && twin == other.twin;
    }
};

/// Those that have rows, other than the rows of a series that the machine lacked.
std::vector<SavedDevice> devicesUsedIn(const ResultSet& set);

struct DevicePair {
    SavedDevice older;
    SavedDevice newer;
};

/// Each device with itself; and of those that remain, each backend's best with the other's best.
std::vector<DevicePair> pairDevices(const ResultSet& older, const ResultSet& newer);

} // namespace speedlab
