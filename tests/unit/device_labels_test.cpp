#include "core/base/text.h"
#include "results/results_file.h"
#include "support/sample_results.h"
#include "support/testing.h"

using namespace speedlab;
using namespace speedlab::testing;

namespace {

constexpr const char* pocl3 = "Portable Computing Language 3.1+debian";

Device deviceOf(const std::string& id, const char* type, const char* name, const char* driver) {
    return {.id = id,
            .name = name,
            .backend = split(id, ':').front(),
            .platform = "",
            .type = type,
            .driver = driver};
}

/// A line for each piece of hardware.
QString listed(std::vector<Device> devices) {
    labelDevices(devices);
    std::vector<std::string> lines;
    for (const HardwareGroup& group : groupedByHardware(devices)) {
        std::vector<std::string> labels;
        std::ranges::transform(group.devices, std::back_inserter(labels), &Device::label);
        lines.push_back(group.name + ": " + joined(labels, "; "));
    }
    return asQString(joined(lines, "\n"));
}

} // namespace

class DeviceLabelsTest : public QObject {
    Q_OBJECT

private slots:
    void namesLoseWhatDriversAddToThem() {
        for (const auto& [name, plain] : std::vector<std::pair<const char*, const char*>>{
                 {"pthread-Intel(R) Core(TM) i7-8550U CPU @ 1.80GHz", "Intel Core i7-8550U"},
                 {"pthread-haswell-AMD EPYC", "AMD EPYC"},
                 {"cpu-skylake-avx512-Intel(R) Xeon(R) Platinum 8480+", "Intel Xeon Platinum 8480+"},
                 {"cpu-minimal-haswell-13th Gen Intel(R) Core(TM) i7-13700H", "Intel Core i7-13700H"},
                 {"cpu-znver3-AMD Ryzen 9 5950X 16-Core Processor", "AMD Ryzen 9 5950X"},
                 {"cpu-cortex-a72", "cortex-a72"},
                 {"AMD Ryzen 7 5800H with Radeon Graphics         ", "AMD Ryzen 7 5800H"},
                 {"Intel(R) Xeon(R) CPU E5-2680 v4 @ 2.40GHz", "Intel Xeon E5-2680 v4"},
                 {"Intel(R) Arc(TM) A770 Graphics", "Intel Arc A770 Graphics"},
                 {"Mesa Intel(R) Xe Graphics (TGL GT2)", "Intel Xe Graphics"},
                 {"AMD Radeon RX 6800 XT (radeonsi, navi21, LLVM 15.0.6, DRM 3.49, 6.1.0)",
                  "AMD Radeon RX 6800 XT"},
                 {"NVIDIA H100 80GB HBM3", "NVIDIA H100 80GB HBM3"}}) {
            QCOMPARE(asQString(plainHardwareName(name)), plain);
        }
    }

    void oneCpuIsOneGroupWithOpenClFirst() {
        QCOMPARE(listed({deviceOf("host", "cpu", "AMD EPYC 7B13 64-Core Processor", "GNU 12.2.0"),
                         deviceOf("opencl:0.0", "cpu", "AMD EPYC 7B13", "Intel(R) OpenCL 2025.19.4.0.18"),
                         deviceOf("opencl:1.0", "cpu", "pthread-haswell-AMD EPYC 7B13", pocl3),
                         deviceOf("opencl:2.0", "cpu", "cpu-znver3-AMD EPYC 7B13",
                                  "Portable Computing Language 7.1"),
                         deviceOf("opencl:3.0", "cpu", "llvmpipe (LLVM 15.0.6, 256 bits)", "rusticl 22.3.6"),
                         deviceOf("openacc:0", "cpu", "AMD EPYC 7B13 (host fallback)", "GCC 12.2.0"),
                         deviceOf("pyopencl:1.0", "cpu", "pthread-haswell-AMD EPYC 7B13", pocl3)}),
                 "AMD EPYC 7B13: AMD EPYC 7B13 (Intel OpenCL); AMD EPYC 7B13 (PoCL 3.1); AMD EPYC 7B13 (PoCL "
                 "7.1); "
                 "AMD EPYC 7B13 (rusticl); Host; AMD EPYC 7B13 (OpenACC); AMD EPYC 7B13 (PyOpenCL, PoCL)");
    }

    void twinsAreNumberedAndCardsComeFirst() {
        Device rocm = deviceOf("opencl:1.0", "gpu", "gfx1030",
                               "AMD Accelerated Parallel Processing 3602.0 (HSA1.1,LC)");
        rocm.board = "AMD Radeon RX 6800 XT";
        QCOMPARE(
            listed({deviceOf("host", "cpu", "Intel(R) Xeon(R) Processor", "GNU 12.2.0"),
                    deviceOf("opencl:0.0", "gpu", "NVIDIA H100", "NVIDIA CUDA 580.65.06"),
                    deviceOf("opencl:0.1", "gpu", "NVIDIA H100", "NVIDIA CUDA 580.65.06"), rocm,
                    deviceOf("opencl:2.0", "gpu", "AMD Radeon RX 6800 XT (radeonsi, navi21)", "rusticl 24.0"),
                    deviceOf("cuda:0", "gpu", "NVIDIA H100", "CUDA 13.0"),
                    deviceOf("cuda:1", "gpu", "NVIDIA H100", "CUDA 13.0"),
                    deviceOf("remote:0", "cpu", "Intel(R) Xeon(R) CPU @ 2.10GHz on lab:10998", pocl3)}),
            "NVIDIA H100 #1: NVIDIA H100 #1; NVIDIA H100 #1 (CUDA)\n"
            "NVIDIA H100 #2: NVIDIA H100 #2; NVIDIA H100 #2 (CUDA)\n"
            "AMD Radeon RX 6800 XT: AMD Radeon RX 6800 XT; AMD Radeon RX 6800 XT (rusticl)\n"
            "Intel Xeon: Host\nIntel Xeon on lab:10998: Intel Xeon on lab:10998");
    }

    void storedResultsGetLabels() {
        const ResultSet old = loadResults(testFile("fixtures/results-v1.json"));
        const auto pocl = std::ranges::find_if(old.results, std::not_fn(&Result::ranOnHost));
        QCOMPARE(asQString(pocl->deviceLabel), "AMD EPYC (PoCL)");
        Result bare = *pocl;
        bare.deviceLabel.clear();
        QCOMPARE(deviceLabelOf(bare), pocl->deviceLabel);

        ResultSet set = savedOn("desk", "", {timedRow("opencl:0.0:2+opencl:1.0", "tuned", 1)});
        set.origins.front().devices = {deviceOf("opencl:0.0", "cpu", "pthread-haswell-AMD EPYC", pocl3),
                                       deviceOf("opencl:1.0", "gpu", "Card", "")};
        set.origins.front().devices.back().label = "Kept";
        QCOMPARE(asQString(resultsFromJson(resultsToJson(set)).results.front().deviceLabel),
                 "AMD EPYC (PoCL), 2 compute units + Kept");
    }
};

QTEST_APPLESS_MAIN(DeviceLabelsTest)
#include "device_labels_test.moc"
