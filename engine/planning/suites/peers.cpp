#include "planning/suites/peers.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "planning/device_choice.h"
#include "problem/catalogue.h"

namespace speedlab {
namespace {

const std::string& sizesOn(const Benchmark& benchmark, const Device& device) {
    return device.type == "cpu" ? benchmark.cpuSizes : benchmark.gpuSizes;
}

/// The peers are CLBlast, and the host's variants on a CPU or NVIDIA's libraries on the same card.
std::vector<std::string> seriesFor(const Algorithm& algorithm, const Device& device,
                                   const Inventory& inventory) {
    std::vector<std::string> series;
    const auto add = [&](const Device& on, Role role) {
        for (const VariantInfo& variant : inventory.variantsOf(on.backend, algorithm.id)) {
            if (variant.role() == role && variant.unavailable.empty()) {
                series.push_back(on.id + "/" + variant.name);
            }
        }
    };
    for (const Device& peer : inventory.devices) {
        if (peer.isHost() && device.type == "cpu") {
            add(peer, Role::Library);
            if (series.empty() || algorithm.facts.openMpIsPeer) {
                add(peer, Role::Threaded);
            }
        } else if (!peer.runsKernels() && peer.name == device.name && series.empty()) {
            add(peer, Role::Library);
        }
    }
    add(device, Role::Tuned);
    if (device.platform.starts_with("NVIDIA")) {
        add(device, Role::TensorCores);
    }
    add(device, Role::Library);
    return series;
}

bool contradicts(const Benchmark& benchmark, const Algorithm& algorithm, const Setup& setup) {
    return std::ranges::any_of(algorithm.parameters, [&](const Parameter& parameter) {
        const std::string& name = parameter.name;
        return parameter.kind == Parameter::Kind::Choice && setup.settings.contains(name) &&
               benchmark.settings.contains(name) && setup.settings.at(name) != benchmark.settings.at(name);
    });
}

} // namespace

Suite peersSuite(const Inventory& inventory, const std::string& device) {
    const Device ours = chooseDevices(device, inventory).front();
    if (!ours.runsKernels() || ours.isSplit) {
        throw InputError("the suite peers runs on one OpenCL device, and '{}' is not one", device);
    }
    Suite suite{
        .name = peersName,
        .title = "Our kernels against the vendors' libraries",
        .notes = fmt::format(
            "On {}. Ours and its peers alternate for three rounds, so that the machine's drift cancels.",
            ours.name),
        .summary = Suite::Summary::Peers};
    for (const Algorithm& algorithm : catalogue()) {
        for (const Benchmark& benchmark : algorithm.facts.benchmarks) {
            if (!sizesOn(benchmark, ours).empty()) {
                suite.runs.push_back({{.algorithm = algorithm.id,
                                       .on = seriesFor(algorithm, ours, inventory),
                                       .sizes = sizesOn(benchmark, ours),
                                       .precision = ours.hasF64 || benchmark.precision != Precision::F64
                                                        ? std::optional(benchmark.precision)
                                                        : std::nullopt,
                                       .settings = benchmark.settings,
                                       .budgetSeconds = ours.type == "cpu" ? 1.5 : 0.5,
                                       .rounds = 3,
                                       .wantsPeaks = true}});
            }
        }
    }
    return suite;
}

void fillInBenchmarkSize(Setup& setup, const Series& series) {
    const Algorithm& algorithm = algorithmNamed(setup.algorithm);
    for (const Benchmark& benchmark : algorithm.facts.benchmarks) {
        const std::string& sizes = sizesOn(benchmark, series.device);
        if (!sizes.empty() && !contradicts(benchmark, algorithm, setup)) {
            setup.sizes = split(sizes, ',').front();
            if (benchmark.fixesSteps) {
                setup.settings.insert(benchmark.settings.begin(), benchmark.settings.end());
            }
            return;
        }
    }
}

} // namespace speedlab
