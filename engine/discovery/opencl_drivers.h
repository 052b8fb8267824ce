#pragma once

#include "core/device.h"

namespace speedlab {

/// An OpenCL driver that may be installed. Nothing here loads it.
struct OpenClDriver {
    /// The .icd file, or the library where there is none.
    std::string source;
    /// Empty if the file cannot be read.
    std::string library;
    /// It has no .icd file, and is only tried: if it is absent, nothing is said.
    bool unregistered = false;
};

/// In the order of their .icd files' names, from $OCL_ICD_VENDORS if that is set, else from the system's
/// folder; then the libraries in $OCL_ICD_FILENAMES, unless the first names a single driver.
std::vector<OpenClDriver> findOpenClDrivers();

/// What to do about a machine without OpenCL devices, or with a graphics card that no platform lists.
std::vector<DriverProblem> adviseOnMissingDrivers(const Inventory& inventory,
                                                  const std::vector<unsigned>& gpuVendorIds);

} // namespace speedlab
