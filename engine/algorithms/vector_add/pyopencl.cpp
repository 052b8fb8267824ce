#include "algorithms/common/addition/add_problem.h"
#include "found/pyopencl_variants.h"

namespace speedlab {
namespace {

constexpr const char* kernelFile = "add/naive.cl";

const PythonObject& script() {
    static const PythonObject module = PythonObject::moduleOf("vector_add",
#include "vector_add/pyopencl_add.inc"
    );
    return module;
}

/// Passes each step on to the class VectorAdd in pyopencl_add.py.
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
        const std::string options = fmt::format("-DREAL={} -DREAL_BYTES={}", kernelTypeOf(problem.precision),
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

} // namespace

PythonVariants vectorAddPyopenclVariants() {
    return {
        {{.algorithm = "vector-add", .name = "naive", .summary = "OpenCL's naive kernel, driven from Python"},
         runOf<PythonAdd, AddProblem>()}};
}

} // namespace speedlab
