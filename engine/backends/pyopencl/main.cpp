#include "algorithms/vector_add.h"
#include "backends/opencl/driver/admission.h"
#include "backends/opencl/driver/driver.h"
#include "backends/opencl/driver/failures.h"
#include "backends/pyopencl/python.h"
#include "worker/backend.h"

namespace speedlab {
namespace {

constexpr const char* kernelFile = "add/naive.cl";

const PythonObject& script() {
    static const PythonObject module = PythonObject::moduleOf("vector_add",
#include "vector_add.inc"
    );
    return module;
}

struct OpenDevice {
    explicit OpenDevice(const std::vector<std::string>& address)
        : handle(deviceAt(address)), traits(handle) {}

    cl::Device handle;
    Traits traits;
};

struct PythonJob {
    const OpenDevice& device;
    const Job& job;
};

/// Passes each step on to the class VectorAdd in vector_add.py.
class PythonAdd : public Run {
public:
    PythonAdd(const PythonJob& context, AddProblem& problem)
        : pinnedFlags_(context.job.timing == Timing::Sampled ? context.device.traits.pinnedFlags : 0),
          add_(create(context.device, problem)) {
        parameters["library"] = script().call("library").text();
        parameters["group"] = std::int64_t{PyLong_AsLong(add_.attribute("group").get())};
    }

    bool setUp() override {
        if (pinnedFlags_ != 0) {
            add_.call("pin", "K", static_cast<unsigned long long>(pinnedFlags_));
            parameters["pinned"] = true;
        }
        return pinnedFlags_ != 0;
    }

    void poison() override { add_.call("poison"); }
    void upload() override { add_.call("upload"); }

    void execute(Progress& /*progress*/) override {
        add_.call("execute");
        ++executions_;
    }

    void download() override { add_.call("download"); }
    void deliver() override { add_.call("deliver"); }
    bool isOnDevice() const override { return true; }
    bool wasCold() const override { return executions_ == 1; }

private:
    static PythonObject create(const OpenDevice& device, const AddProblem& problem) {
        const PythonObject& module = script();
        const std::string source = compilableKernel(stockKernel(kernelFile));
        const std::string options =
            fmt::format("-DREAL={} -DREAL_BYTES={}", problem.precision == Precision::F32 ? "float" : "double",
                        bytesOf(problem.precision));
        const Memory& first = problem.a.values.memory();
        const Memory& second = problem.b.values.memory();
        const PythonObject a = PythonObject::viewOf(first);
        const PythonObject b = second.data() == first.data() ? a : PythonObject::viewOf(second);
        const PythonObject sum = PythonObject::viewOf(problem.sum.values.memory());
        const bool inPlace = device.traits.isCpu() && device.traits.sharesHostMemory;
        return module.call("VectorAdd", "NssNnOOO", PyLong_FromVoidPtr(device.handle()), source.c_str(),
                           options.c_str(), PyBool_FromLong(inPlace ? 1 : 0),
                           static_cast<Py_ssize_t>(problem.count), a.get(), b.get(), sum.get());
    }

    cl_mem_flags pinnedFlags_;
    PythonObject add_;
    std::size_t executions_ = 0;
};

/// With no arguments it lists its variant, and with an OpenCL device's address it runs jobs.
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
    VariantTable<const PythonJob> table_{
        "pyopencl",
        {{{{"", "vector-add", "naive", "OpenCL's naive kernel, driven from Python"},
           runOf<PythonAdd, AddProblem>()}}}};
};

} // namespace
} // namespace speedlab

int main(int argc, char** argv) {
    return speedlab::serve([=] {
        return std::make_unique<speedlab::PyOpenClBackend>(std::vector<std::string>(argv + 1, argv + argc));
    });
}
