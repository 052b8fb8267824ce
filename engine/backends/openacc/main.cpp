#include "core/system/machine.h"
#include "found/openacc_variants.h"
#include "worker/admission.h"

namespace speedlab {
namespace {

/// With no argument it lists devices and variants, and with a device's address it runs jobs.
class OpenAccBackend : public Backend {
public:
    explicit OpenAccBackend(std::string address) : address_(std::move(address)) {}

    Inventory list() override {
        Inventory inventory = listAccDevices();
        inventory.variants = table_.describe();
        return inventory;
    }

    void admit(const Job& /*job*/, const Work& work) override {
        if (const auto memory = device().memoryBytes()) {
            requireDeviceMemory(work, *memory);
        }
    }

    std::unique_ptr<Run> prepare(const Job& job, Problem& problem) override {
        return table_.find(job).create(device(), problem);
    }

    /// OpenACC does not tell a GPU's.
    std::uint64_t cacheBytes() override { return device().offloads() ? 0 : machine::cacheBytes(); }

private:
    const AccDevice& device() {
        if (!device_) {
            device_.emplace(address_);
        }
        return *device_;
    }

    std::string address_;
    std::optional<AccDevice> device_;
    VariantTable<const AccDevice> table_{"openacc", foundVariants()};
};

} // namespace
} // namespace speedlab

int main(int argc, char** argv) {
    return speedlab::serve(
        [=] { return std::make_unique<speedlab::OpenAccBackend>(argc > 1 ? argv[1] : ""); });
}
