#include "core/base/text.h"
#include "core/system/machine.h"
#include "found/host_variants.h"

namespace speedlab {
namespace {

Device hostDevice() {
    const auto text = [](const char* name, const char* label, const std::string& value) {
        return Property{name, value, "Identity", label, value};
    };
    const auto bytes = [](const char* name, const char* label, std::uint64_t value) {
        return Property{name, static_cast<std::int64_t>(value), "Memory", label,
                        formatBytes(static_cast<double>(value))};
    };
    const int cpus = machine::cpuCount();
    const std::string simd(nameOf(machineSimd()));
    return {
        .id = "host",
        .name = machine::cpuName(),
        .backend = "host",
        .platform = "Host",
        .type = "cpu",
        .driver = SPEEDLAB_COMPILER,
        .cacheBytes = machine::cacheBytes(),
        .properties = {text("cpu", "CPU", machine::cpuName()),
                       text("system", "System", machine::systemName()),
                       text("compiler", "Compiler", SPEEDLAB_COMPILER),
                       {"threads", std::int64_t{cpus}, "Compute", "Hardware threads", std::to_string(cpus)},
                       {"simd", simd, "Compute", "Vector instructions", simd},
                       bytes("memory_bytes", "Memory", machine::memoryBytes()),
                       bytes("cache_bytes", "Largest cache", machine::cacheBytes())}};
}

class HostBackend : public Backend {
public:
    Inventory list() override { return {{}, {hostDevice()}, table_.describe(), {}}; }

    std::unique_ptr<Run> prepare(const Job& job, Problem& problem) override {
        return table_.find(job).create(job, problem);
    }

    std::uint64_t cacheBytes() override { return machine::cacheBytes(); }

private:
    VariantTable<const Job> table_{"host", foundVariants()};
};

} // namespace
} // namespace speedlab

int main() {
    return speedlab::serve([] { return std::make_unique<speedlab::HostBackend>(); });
}
