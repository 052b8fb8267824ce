#include "backends/opencl/driver/admission.h"
#include "backends/opencl/driver/driver.h"
#include "backends/opencl/driver/failures.h"
#include "backends/pyopencl/runtime/python.h"
#include "found/pyopencl_variants.h"

namespace speedlab {
namespace {

/// With no arguments it lists its variants, and with an OpenCL device's address it runs jobs.
class PyOpenClBackend : public Backend {
public:
    explicit PyOpenClBackend(std::vector<std::string> address) : address_(std::move(address)) {}

    Inventory list() override {
        // Importing the package would hold up every start of the application.
        if (PythonObject::imported("importlib.util").call("find_spec", "s", "pyopencl").get() == Py_None) {
            throw Error("no device: {} has no PyOpenCL, which is in the package python3-pyopencl",
                        SPEEDLAB_PYTHON);
        }
        return {{}, {}, table_.describe(), {}};
    }

    void admit(const Job& job, const Work& work) override { requireFit(device().traits, job, work); }

    std::unique_ptr<Run> prepare(const Job& job, Problem& problem) override {
        return table_.find(job).create({device(), job}, problem);
    }

    std::uint64_t cacheBytes() override { return device().traits.cacheBytes; }

    void explainFailure() override { rethrowExplained(); }

private:
    const OpenDevice& device() {
        if (!device_) {
            device_.emplace(address_);
        }
        return *device_;
    }

    std::vector<std::string> address_;
    std::optional<OpenDevice> device_;
    VariantTable<const PythonJob> table_{"pyopencl", foundVariants()};
};

} // namespace
} // namespace speedlab

int main(int argc, char** argv) {
    return speedlab::serve([=] {
        return std::make_unique<speedlab::PyOpenClBackend>(std::vector<std::string>(argv + 1, argv + argc));
    });
}
