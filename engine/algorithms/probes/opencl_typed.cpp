#include "algorithms/probes/opencl_profile.h"
#include "algorithms/probes/typed_probes.h"
#include "backends/opencl/runtime/bands.h"
#include "backends/opencl/runtime/cl_run.h"

#include <numeric>

namespace speedlab {
namespace {

const char* kernelFileOf(const ArithmeticType& type) {
    return type.form == ArithmeticType::Form::MatrixProduct ? "probes/tensor.cl" : "probes/typed.cl";
}

class TypedMultiplyAdd : public ClRun {
public:
    TypedMultiplyAdd(const ClJob& context, TypedProblem& problem)
        : ClRun(context), problem_(problem), out_(output(problem.out.values.memory())),
          width_(job.traits().suitsCpuShape() ? job.traits().vectorWidth(Precision::U32) : 4),
          chains_(job.traits().suitsCpuShape() ? 8 : 4),
          kernel_(job.kernel(kernelFileOf(problem.type), "multiplyAdd", macros())),
          bands_(job.device(), problem.out.columns / rowLanes,
                 2.0 * rowLanes * static_cast<double>(problem.steps * problem.type.depth),
                 [this](std::size_t first, std::size_t rows) { launch(first, rows); }) {}

private:
    /// Two warps on a GPU.
    static constexpr std::size_t rowLanes = 1024;

    /// Throws Unsupported if the device lacks the type.
    Macros macros() const {
        const ArithmeticType& type = problem_.type;
        const auto architecture = static_cast<std::size_t>(job.traits().nvidiaArchitecture);
        if (type.form == ArithmeticType::Form::MatrixProduct) {
            if (architecture < 80) {
                throw Unsupported("tensor cores need an NVIDIA GPU of compute capability 8.0 or later");
            }
            return {{type.macro, 1}, {"ARCHITECTURE", architecture}};
        }
        // It brought dp4a, and has fma.f16x2.
        const bool hasPtx = architecture >= 61;
        if (std::string_view(type.macro) == "F16" && !hasPtx &&
            job.device().handle().getInfo<CL_DEVICE_EXTENSIONS>().find("cl_khr_fp16") == std::string::npos) {
            throw Unsupported("the device has no f16");
        }
        return {{type.macro, 1}, {"PTX", hasPtx ? 1 : 0}, {"WIDTH", width_}, {"CHAINS", chains_}};
    }

    void launch(std::size_t first, std::size_t rows) {
        const std::size_t items = rows * rowLanes / width_ / chains_;
        const std::size_t group = job.traits().suitsCpuShape() ? 1 : std::gcd(items, std::size_t{256});
        kernel_({{items}, job.groupFor(kernel_, group)}, problem_.steps, cl_int{problem_.factor()}, cl_int{1},
                bands_.cut(out_, rowLanes * sizeof(cl_int), first, rows));
    }

    void enqueue(Progress& progress) override { bands_.run(progress); }

    const TypedProblem& problem_;
    cl::Buffer out_;
    std::size_t width_;
    std::size_t chains_;
    Kernel kernel_;
    Bands bands_;
};

} // namespace

ClVariants typedProbeVariants() {
    ClVariants variants;
    for (const ArithmeticType& type : arithmeticTypes) {
        variants.push_back({{.algorithm = type.id,
                             .name = "tuned",
                             .summary = "independent chains of multiply-adds",
                             .kernelFiles = {kernelFileOf(type)}},
                            runOf<TypedMultiplyAdd, TypedProblem>()});
    }
    return variants;
}

} // namespace speedlab
