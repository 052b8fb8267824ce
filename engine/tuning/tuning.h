#pragma once

#include "core/device.h"
#include "core/job.h"

#include <filesystem>

/// Kernel parameters that suit a device: those that the tuner found, and those that ship with the program.
/// docs/tuning.md describes the file.
namespace speedlab {

/// The user's own file.
std::filesystem::path tuningFile();

class Tunings {
public:
    /// Reads both files. One that is missing, damaged or from a later release counts as empty.
    Tunings();

    /// From the user's entry for this device and driver, else the shipped one for the device, its vendor or
    /// its type.
    Values parametersFor(const Device& device, const std::string& variant, const Task& task) const;

    struct Entry {
        /// An empty field matches anything.
        std::string device;
        std::string driver;
        std::string vendor;
        std::string type;
        std::string algorithm;
        std::string variant;
        std::string precision;
        /// The algorithm's settings that it holds for.
        Values settings;
        Values parameters;
    };

private:
    std::vector<Entry> entries_;
};

/// Replaces the user's entry for such tasks on this device. A damaged file is put aside. Throws Error.
void keepTuning(const Device& device, const std::string& variant, const Task& task, const Values& parameters);

} // namespace speedlab
