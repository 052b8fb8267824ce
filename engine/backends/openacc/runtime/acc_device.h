#pragma once

#include "core/device.h"

#include <optional>

namespace speedlab {

/// The GPUs as openacc:N. Without one, openacc:0 is the host fallback, and a problem says why.
Inventory listAccDevices();

/// The device on which this thread's OpenACC regions run.
class AccDevice {
public:
    /// Opens a Device::address. Throws Error if a region then runs elsewhere.
    explicit AccDevice(const std::string& address);

    /// False for the host fallback.
    bool offloads() const { return gpu_.has_value(); }
    /// Empty for the host fallback.
    std::optional<std::uint64_t> memoryBytes() const;

private:
    std::optional<int> gpu_;
};

} // namespace speedlab
