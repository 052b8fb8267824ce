#include "execution/profiles.h"

#include "algorithms/probes/typed_probes.h"
#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/system/machine.h"
#include "execution/peaks.h"
#include "io/files/files.h"
#include "report/profile.h"
#include "results/results_file.h"

#include <algorithm>

namespace speedlab {
namespace {

constexpr std::uint64_t mebibyte = 1 << 20;

std::filesystem::path profileFileFor(const std::string& key, const char* extension) {
    // A home folder may be shared by machines.
    return machine::cacheFolder() / "profiles" /
           fmt::format("{:016x}.{}", std::hash<std::string>{}(machine::hostName() + " " + key), extension);
}

std::filesystem::path rowsFileOf(const Device& device) {
    return profileFileFor(fmt::format("{} {} {}", device.id, device.name, device.driver), "json");
}

std::filesystem::path cacheSizeFileOf(const Device& device) {
    return profileFileFor(device.hardware, "txt");
}

/// The largest comes first, so that a curve that was cut short has a gap, and is not taken for a whole one.
std::vector<std::uint64_t> workingSets(std::uint64_t largest) {
    std::vector<std::uint64_t> sets{largest, 4096};
    for (std::uint64_t octave = 8192; octave < largest; octave *= 2) {
        // Finest where last-level caches end.
        const std::uint64_t parts = octave >= 256 * mebibyte                             ? 1
                                    : octave == 16 * mebibyte || octave == 32 * mebibyte ? 4
                                                                                         : 2;
        for (std::uint64_t part = 0; part < parts; ++part) {
            sets.push_back(octave + octave / parts * part);
        }
    }
    return sets;
}

void addProbe(Plan& plan, const std::string& id, std::vector<std::uint64_t> extents,
              Precision precision = Precision::U32) {
    plan.cases.push_back({{id, {std::move(extents)}, precision}});
}

void addMemoryProbes(Plan& plan, const Device& device) {
    const std::uint64_t largest = streamedBytesOf(device);
    for (const std::uint64_t bytes : workingSets(largest)) {
        addProbe(plan, "profile-read", {bytes});
    }
    for (const std::uint64_t bytes : workingSets(largest)) {
        addProbe(plan, "profile-latency", {bytes, device.type == "cpu" ? 64U : 128U});
    }
    for (std::uint64_t stride = 4; stride <= 256; stride *= 2) {
        addProbe(plan, "profile-stride", {largest, stride});
    }
    if (!device.isHost()) {
        addProbe(plan, "profile-local", {16384});
    }
}

void addTransferProbes(Plan& plan, const Device& device) {
    std::vector<std::string> ways{"profile-upload", "profile-download"};
    const bool hasOwnMemory = device.type != "cpu" && !device.isIntegrated;
    if (hasOwnMemory) {
        ways.insert(ways.end(), {"profile-upload-pinned", "profile-download-pinned"});
    }
    for (const std::string& way : ways) {
        for (std::uint64_t bytes = 4096; bytes <= streamedBytesOf(device) / 4; bytes *= 4) {
            addProbe(plan, way, {bytes});
        }
    }
}

void addArithmeticProbes(Plan& plan, const Device& device) {
    const std::uint64_t lanes = device.type == "gpu" ? 1U << 22 : 1U << 18;
    addProbe(plan, "profile-f32", {lanes, 8192}, Precision::F32);
    addProbe(plan, "profile-f64", {lanes, 8192}, Precision::F64);
    for (const ArithmeticType& type : arithmeticTypes) {
        if (!device.isHost() || std::string_view(type.id) == "profile-int32") {
            // A CPU takes a dozen instructions for a dot product.
            const bool isSlow = device.type != "gpu" && type.form == ArithmeticType::Form::DotProduct;
            addProbe(plan, type.id, {lanes, isSlow ? 512U : 8192U});
        }
    }
}

} // namespace

Plan profilePlan(const Device& device) {
    if (!device.hasProbes()) {
        throw InputError("{}, {}, cannot be profiled: choose the host or one OpenCL device", device.id,
                         device.label);
    }
    Plan plan{
        .series = {{device, "tuned"}}, .cases = {}, .baseline = device.id + "/tuned", .budgetSeconds = 0.4};
    addMemoryProbes(plan, device);
    if (!device.isHost()) {
        addTransferProbes(plan, device);
        addProbe(plan, "profile-launch", {1}, Precision::F32);
    }
    addArithmeticProbes(plan, device);
    return plan;
}

void keepProfile(const Device& device, const std::vector<Result>& results) {
    std::vector<Result> rows = results;
    std::erase_if(rows, [&device](const Result& row) {
        return row.device != device.id || row.status == Status::Cancelled;
    });
    if (rows.size() != profilePlan(device).pointCount()) {
        return;
    }
    try {
        std::filesystem::create_directories(rowsFileOf(device).parent_path());
        writeAtomically(rowsFileOf(device).string(), resultsToJson({{{Machine::current(), {device}}}, rows}));
        if (const std::uint64_t bytes = lastLevelBytes(memoryLevelsOf(rows)); bytes != 0) {
            writeAtomically(cacheSizeFileOf(device).string(), std::to_string(bytes));
        }
    } catch (const std::exception&) {
        // Without a cache folder, the driver's figure stays in use.
        return;
    }
}

std::vector<Result> rememberedProfile(const Device& device) {
    try {
        return loadResults(rowsFileOf(device).string()).results;
    } catch (const std::exception&) {
        return {};
    }
}

std::uint64_t measuredCacheBytesOf(const Device& device) {
    const std::filesystem::path file = cacheSizeFileOf(device);
    try {
        const bool isKnown = !device.isSplit && std::filesystem::exists(file);
        const std::int64_t bytes = isKnown ? parseInteger(readFile(file.string(), 32)).value_or(0) : 0;
        return static_cast<std::uint64_t>(std::max<std::int64_t>(bytes, 0));
    } catch (const std::exception&) {
        return 0;
    }
}

} // namespace speedlab
