#include "execution/peaks.h"

#include "algorithms/probes/probes.h"
#include "core/base/errors.h"
#include "core/messages/json.h"
#include "core/system/machine.h"
#include "io/files/files.h"

#include <bit>

namespace speedlab {
namespace {

constexpr std::uint64_t blockBytes = StreamProblem::blockLength * sizeof(float);

template <typename PeaksType, typename Visit>
void forEachPeak(PeaksType& peaks, const Visit& visit) {
    visit("f32_gflops", peaks.f32Gflops);
    visit("f64_gflops", peaks.f64Gflops);
    visit("memory_gbytes_s", peaks.memoryGbytesPerSecond);
    visit("upload_gbytes_s", peaks.uploadGbytesPerSecond);
    visit("download_gbytes_s", peaks.downloadGbytesPerSecond);
    visit("launch_s", peaks.launchSeconds);
}

std::filesystem::path fileOf(const Device& device) {
    // A home folder may be shared by machines.
    const std::string key =
        fmt::format("{} {} {} {}", machine::hostName(), device.id, device.name, device.driver);
    return machine::cacheFolder() / "peaks" / fmt::format("{:016x}.json", std::hash<std::string>{}(key));
}

Plan probePlan(const Device& device, const std::vector<Task>& tasks) {
    Plan plan{
        .series = {{device, "tuned"}}, .cases = {}, .baseline = device.id + "/tuned", .budgetSeconds = 0.6};
    for (const Task& task : tasks) {
        plan.cases.push_back({task});
    }
    return plan;
}

void noteStream(Peaks& peaks, const Result& result) {
    peaks.memoryGbytesPerSecond = std::max(peaks.memoryGbytesPerSecond, result.gbytesPerSecond);
    const Size size = parseSize(result.size);
    const auto gigabytes = static_cast<double>(size[0] * blockBytes) / 1e9;
    // No bus is many times faster than the memory behind it: then nothing was copied.
    if (size[1] == 1 && result.uploadSeconds > *result.computeSeconds / 8 && result.downloadSeconds > 0) {
        peaks.uploadGbytesPerSecond = gigabytes / *result.uploadSeconds;
        peaks.downloadGbytesPerSecond = gigabytes / *result.downloadSeconds;
    }
}

} // namespace

std::uint64_t streamedBytesOf(const Device& device) {
    const bool isLarge = device.type == "gpu" || device.cacheBytes > 128U << 20;
    std::uint64_t bytes = std::min(std::uint64_t{isLarge ? 1024U : 256U} << 20, machine::memoryBytes() / 8);
    for (const Property& property : device.properties) {
        const auto* limit = std::get_if<std::int64_t>(&property.value);
        if (limit != nullptr && property.name == "CL_DEVICE_MAX_MEM_ALLOC_SIZE") {
            bytes = std::min(bytes, static_cast<std::uint64_t>(*limit) / 2);
        }
    }
    return std::bit_floor(std::max(bytes, 64 * blockBytes));
}

Plan selfTestPlan(const Device& device) {
    Plan plan = probePlan(device, {{"self-test", {{1}}}});
    plan.timing = Timing::Once;
    return plan;
}

Plan peaksPlan(const Device& device) {
    const Size chains{{device.type == "gpu" ? 1U << 22 : 1U << 18, 8192}};
    const std::uint64_t blocks = streamedBytesOf(device) / blockBytes;
    std::vector<Task> tasks{{"self-test", {{1}}},
                            {"peak-arithmetic", chains},
                            {"peak-memory", {{blocks, 1}}},
                            {"peak-memory", {{blocks / 16, 16}}}};
    if (device.hasF64) {
        tasks.push_back({"peak-arithmetic", chains, Precision::F64});
    }
    return probePlan(device, tasks);
}

Peaks keepPeaks(const Device& device, const std::vector<Result>& results) {
    Peaks peaks;
    for (const Result& result : results) {
        if (!result.isOk()) {
            continue;
        }
        if (result.algorithm == "self-test") {
            peaks.launchSeconds = result.computeSeconds;
        } else if (result.algorithm == "peak-arithmetic") {
            (result.precision == "f32" ? peaks.f32Gflops : peaks.f64Gflops) = result.gflops;
        } else {
            noteStream(peaks, result);
        }
    }
    if (std::cmp_equal(std::ranges::count_if(results, &Result::isOk), peaksPlan(device).pointCount())) {
        Json json;
        forEachPeak(peaks,
                    [&json](const char* name, const Figure& figure) { json[name] = jsonOrNull(figure); });
        try {
            std::filesystem::create_directories(fileOf(device).parent_path());
            writeAtomically(fileOf(device).string(), dumped(json));
        } catch (const std::exception&) {
            // Without a cache they are measured again the next time.
            return peaks;
        }
    }
    return peaks;
}

void forgetPeaks(const Device& device) {
    std::error_code absent;
    std::filesystem::remove(fileOf(device), absent);
}

std::optional<Peaks> rememberedPeaks(const Device& device) {
    try {
        const Json json = parseJson(readFile(fileOf(device).string(), 4096));
        Peaks peaks;
        forEachPeak(peaks, [&json](const char* name, Figure& figure) {
            figure = json.at(name).is_null() ? Figure() : json.at(name).get<double>();
        });
        return peaks;
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

} // namespace speedlab
