#include "backends/opencl/runtime/admission.h"
#include "backends/opencl/runtime/driver.h"
#include "backends/opencl/runtime/failures.h"
#include "backends/opencl/runtime/remote.h"
#include "backends/opencl/variants.h"

namespace speedlab {
namespace {

/// With no arguments it lists the variants, with a driver's library that driver's devices, and with a
/// Device::address it runs jobs, or lists that device if it is remote.
class OpenClBackend : public Backend {
public:
    explicit OpenClBackend(std::vector<std::string> arguments) : arguments_(std::move(arguments)) {}

    Inventory list() override {
        if (arguments_.size() == addressWords) {
            return listRemoteDevice(arguments_);
        }
        return arguments_.empty() ? Inventory{{}, {}, table_.describe(), {}} : listDriver(arguments_.front());
    }

    void admit(const Job& job, const Work& work) override { requireFit(device().traits(), job, work); }

    std::unique_ptr<Run> prepare(const Job& job, Problem& problem) override {
        const ClVariant& variant = table_.find(job);
        return variant.create(ClJob(device(), job, variant.info), problem);
    }

    std::uint64_t cacheBytes() override { return device().traits().cacheBytes; }

    void explainFailure() override {
        requireRemotesAlive();
        rethrowExplained();
    }

private:
    ClDevice& device() {
        if (!device_) {
            device_.emplace(deviceAt(connectRemotes(arguments_)));
        }
        return *device_;
    }

    std::vector<std::string> arguments_;
    std::optional<ClDevice> device_;
    VariantTable<const ClJob> table_{"opencl",
                                     {
                                         probeKernels(),
                                         rotateKernels(),
                                         gemmKernels(),
                                         addKernels(),
                                         dotKernels(),
                                         normKernels(),
                                         transposeKernels(),
                                         spmvKernels(),
                                         jacobiKernels(),
                                         cgKernels(),
                                         svdKernels(),
                                         nmfKernels(),
                                         brightSpotsKernels(),
#ifdef SPEEDLAB_HAS_CLBLAST
                                         gemmWithClBlast(),
                                         basicsWithClBlast(),
                                         jacobiWithClBlast(),
                                         nmfWithClBlast(),
#endif
                                     }};
};

} // namespace
} // namespace speedlab

int main(int argc, char** argv) {
    return speedlab::serve([=] {
        return std::make_unique<speedlab::OpenClBackend>(std::vector<std::string>(argv + 1, argv + argc));
    });
}
