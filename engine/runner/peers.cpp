#include "runner/peers.h"

#include "core/errors.h"
#include "core/text.h"
#include "runner/device_choice.h"

namespace speedlab {
namespace {

/// Sizes at which a device of that type is full, and that lie well beyond its cache.
struct Benchmark {
    const char* algorithm;
    Precision precision;
    /// Empty where it is not run on that type.
    std::string cpuSizes;
    std::string gpuSizes;
    std::map<std::string, std::string> settings{};
};

const std::vector<Benchmark>& benchmarks() {
    using enum Precision;
    static const std::vector<Benchmark> all{
        {"gemm", F32, "2048,2047", "4096,4095"},
        {"gemm", F64, "2048,2047", "4096,4095"},
        {"vector-add", F32, "67108864", "268435456"},
        {"matrix-add", F32, "8192", "16384"},
        {"dot", F32, "67108864", "268435456"},
        {"norm", F32, "8192", "16384"},
        {"transpose", F32, "8192", "16384"},
        {"rotate", F32, "4096", "8192", {{"filter", "nearest"}}},
        {"rotate", F32, "4096", "8192", {{"filter", "bilinear"}}},
        {"rotate", F32, "4096", "8192", {{"filter", "bicubic"}}},
        {"spmv", F64, "150000", "", {{"matrix", "random"}}},
        {"spmv", F64, "", "150000", {{"matrix", "random"}, {"density", "0.0016"}}},
        {"spmv", F64, "2000000", "4194304", {{"matrix", "poisson"}}},
        {"spmv", F64, "800000", "2000000", {{"matrix", "power-law"}}},
        {"cg", F64, "1000000", "4000000", {{"tolerance", "0"}, {"max-iterations", "300"}}},
        {"jacobi", F64, "4096", "16384"},
        {"nas-cg", F64, "B", "C"},
        {"bidiag", F64, "2048", "4096"},
        {"svd", F64, "2048", "4096"},
        {"nmf", F32, "600", "600", {{"rank", "200"}}},
        {"nmf", F32, "", "4096", {{"rank", "64"}}},
        {"bright-spots", F32, "4096", "16384", {{"k", "8"}}}};
    return all;
}

const std::string& sizesOn(const Benchmark& benchmark, const Device& device) {
    return device.type == "cpu" ? benchmark.cpuSizes : benchmark.gpuSizes;
}

/// The peers are CLBlast, and the host's variants on a CPU or NVIDIA's libraries on the same card.
std::vector<std::string> seriesFor(const std::string& algorithm, const Device& device,
                                   const Inventory& inventory) {
    std::vector<std::string> series;
    const auto add = [&](const Device& on, const std::string& name) {
        for (const VariantInfo& variant : inventory.variantsOf(on.backend, algorithm)) {
            if (variant.name == name && variant.unavailable.empty()) {
                series.push_back(on.id + "/" + name);
            }
        }
    };
    for (const Device& peer : inventory.devices) {
        if (peer.backend == "cuda" && peer.name == device.name && series.empty()) {
            add(peer, "library");
        } else if (peer.backend == "host" && device.type == "cpu") {
            add(peer, "library");
            if (series.empty() || (algorithm != "gemm" && algorithm != "bidiag" && algorithm != "svd")) {
                add(peer, "openmp");
            }
        }
    }
    add(device, "tuned");
    if (device.platform.starts_with("NVIDIA")) {
        add(device, "tensor");
    }
    add(device, "library");
    return series;
}

/// With the settings that the result hangs on.
std::string workOf(const Result& result) {
    std::string text = fmt::format("{} {} {}", result.algorithm, result.precision, result.size);
    const auto add = [&](const char* algorithm, const char* name, const char* label) {
        if (result.algorithm == algorithm && result.parameters.contains(name)) {
            text += label + toText(result.parameters.at(name));
        }
    };
    add("rotate", "filter", " ");
    add("spmv", "matrix", " ");
    if (text.ends_with("random")) {
        add("spmv", "density", ", density ");
    }
    add("nmf", "rank", ", rank ");
    add("bright-spots", "k", ", k = ");
    return text;
}

bool isOurs(const Result& result) {
    return result.variant == "tuned" || result.variant == "tensor";
}

std::vector<std::string> rowOf(const Result& ours, const std::vector<Result>& run) {
    const Result* peer = nullptr;
    const Result* clblast = nullptr;
    for (const Result& other : run) {
        if (!other.isOk() || isOurs(other) || other.size != ours.size) {
            continue;
        }
        if (other.device == ours.device && other.variant == "library") {
            clblast = &other;
        }
        if (peer == nullptr || other.computeSeconds < peer->computeSeconds) {
            peer = &other;
        }
    }
    const auto ratioTo = [&ours](const Result* other) {
        return other != nullptr && ours.isOk()
                   ? fmt::format("{:.2f}×", *other->computeSeconds / *ours.computeSeconds)
                   : "";
    };
    std::vector<std::string> row{workOf(ours),
                                 ours.variant + (ours.parameters.contains("tensor_cores") ? " *" : ""),
                                 ours.isOk() ? formatSeconds(*ours.computeSeconds) : toText(ours.status)};
    row.resize(9);
    // Pinning is set-up too, but serves only the transfers.
    if (ours.isOk() && ours.setupSeconds && ours.parameters.contains("layout")) {
        row[8] = formatSeconds(*ours.setupSeconds);
    }
    row[5] = ratioTo(peer);
    row[7] = ratioTo(clblast);
    if (peer != nullptr) {
        row[3] = peer->parameters.contains("library") ? textOf(peer->parameters, "library") : peer->series();
        row[4] = formatSeconds(*peer->computeSeconds);
    }
    if (ours.isOk() && ours.peakGflops > 0 && ours.peakGbytesPerSecond > 0) {
        const double arithmetic = *ours.gflops / *ours.peakGflops;
        const double memory = *ours.gbytesPerSecond / *ours.peakGbytesPerSecond;
        row[6] = fmt::format("{:.0f}% of {}", 100 * std::max(arithmetic, memory),
                             arithmetic > memory ? "arithmetic" : "memory");
    }
    return row;
}

} // namespace

Suite peersSuite(const Inventory& inventory, const std::string& device) {
    const Device ours = chooseDevices(device, inventory).front();
    if (ours.backend != "opencl" || isSplit(ours)) {
        throw InputError("the suite peers runs on one OpenCL device, and '{}' is not one", device);
    }
    Suite suite{
        "peers", "Our kernels against the vendors' libraries",
        fmt::format("On {}. Ours and its peers take three turns each, so that the machine's drift cancels.",
                    ours.name)};
    for (const Benchmark& benchmark : benchmarks()) {
        if (!sizesOn(benchmark, ours).empty()) {
            suite.runs.push_back(
                {{.algorithm = benchmark.algorithm,
                  .on = seriesFor(benchmark.algorithm, ours, inventory),
                  .sizes = sizesOn(benchmark, ours),
                  .precision = ours.hasF64 ? std::optional(benchmark.precision) : std::nullopt,
                  .settings = benchmark.settings,
                  .budgetSeconds = ours.type == "cpu" ? 1.5 : 0.5,
                  .rounds = 3,
                  .wantsPeaks = true}});
        }
    }
    return suite;
}

TextTable peersTable(const std::vector<std::vector<Result>>& resultsByRun) {
    TextTable table{
        "The ratio is the fastest peer's compute time over ours. The share sets the algorithm's own count of "
        "operations or bytes against the device's measured peak; tensor cores, caches and fused passes can "
        "take it over 100%. Neither time has the transfers or the set-up, which for a sparse matrix is our "
        "conversion of it. host/openmp is our own plain loops, not a vendor's library. * Ours uses tensor "
        "cores; NVIDIA's libraries do so only in f64.",
        {"work", "variant", "ours", "peer", "peer's", "ratio", "share of peak", "ratio to CLBlast", "set-up"},
        {}};
    for (const std::vector<Result>& run : resultsByRun) {
        for (const Result& result : run) {
            if (isOurs(result)) {
                table.rows.push_back(rowOf(result, run));
            }
        }
    }
    return table;
}

void fillInBenchmarkSize(Setup& setup, const Series& series) {
    for (const Benchmark& benchmark : benchmarks()) {
        const std::string& sizes = sizesOn(benchmark, series.device);
        const bool otherMatrix = setup.settings.contains("matrix") && benchmark.settings.contains("matrix") &&
                                 setup.settings.at("matrix") != benchmark.settings.at("matrix");
        if (benchmark.algorithm == setup.algorithm && !sizes.empty() && !otherMatrix) {
            setup.sizes = split(sizes, ',').front();
            if (setup.algorithm == "cg") {
                setup.settings.insert(benchmark.settings.begin(), benchmark.settings.end());
            }
            return;
        }
    }
}

} // namespace speedlab
