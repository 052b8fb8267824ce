#include "backends/opencl/problems/file_run.h"

#include "backends/opencl/runtime/cl_run.h"
#include "core/base/text.h"
#include "problem/catalogue.h"
#include "problem/file/buffer_data.h"
#include "problem/file/file_problem.h"
#include "problem/file/schedule.h"

namespace speedlab {
namespace {

using Kind = ArgumentSpec::Kind;

/// As OpenCL C spells what an argument of that kind can go to.
std::vector<std::string> parameterTypesFor(Kind kind) {
    switch (kind) {
    case Kind::Buffer:
        return {"global pointer", "constant pointer"};
    case Kind::Local:
        return {"local pointer"};
    case Kind::Int:
        return {"int", "uint"};
    case Kind::Float:
        return {"float"};
    case Kind::Double:
        break;
    }
    return {"double"};
}

/// Empty if the driver does not say, or says it by a name of the user's own.
std::string parameterTypeOf(const Kernel& kernel, cl_uint index) {
    cl_kernel_arg_address_qualifier space = 0;
    std::array<char, 256> type{};
    if (clGetKernelArgInfo(kernel.handle(), index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof(space), &space,
                           nullptr) != CL_SUCCESS ||
        clGetKernelArgInfo(kernel.handle(), index, CL_KERNEL_ARG_TYPE_NAME, type.size() - 1, type.data(),
                           nullptr) != CL_SUCCESS) {
        return {};
    }
    if (space != CL_KERNEL_ARG_ADDRESS_PRIVATE) {
        return space == CL_KERNEL_ARG_ADDRESS_GLOBAL  ? "global pointer"
               : space == CL_KERNEL_ARG_ADDRESS_LOCAL ? "local pointer"
                                                      : "constant pointer";
    }
    static const std::set<std::string> scalars{"char", "uchar", "short", "ushort", "int",
                                               "uint", "long",  "ulong", "float",  "double"};
    return scalars.contains(type.data()) ? type.data() : "";
}

void requireMatchingArguments(const Kernel& kernel, const StepSpec& launch, const std::string& source) {
    if (kernel.argumentCount() != launch.arguments.size()) {
        throw Error("{} in {} takes {} arguments, and the problem's {} gives it {}", launch.kernel, source,
                    kernel.argumentCount(), launch.place, launch.arguments.size());
    }
    for (cl_uint index = 0; index < launch.arguments.size(); ++index) {
        const ArgumentSpec& argument = launch.arguments[index];
        const std::vector<std::string> fitting = parameterTypesFor(argument.kind);
        if (const std::string type = parameterTypeOf(kernel, index);
            !type.empty() && std::ranges::count(fitting, type) == 0) {
            throw Error("argument {} of {} in {} has the type {}, and the problem's {} gives it '{}' as {}",
                        index + 1, launch.kernel, source, type, argument.value.place, argument.value.text,
                        fitting.front());
        }
    }
}

/// A problem file's variant: its buffers, and its launches in order.
class FileRun : public ClRun {
public:
    FileRun(const ClJob& context, FileProblem& problem)
        : ClRun(context), problem_(problem),
          variant_(*std::ranges::find(problem.file->variants, job.job().variant, &VariantSpec::name)),
          scope_(problem.file->scopeOf(job.job().task.size, chooseParameters())),
          schedule_(*problem.file, variant_, scope_) {
        problem.ranReference = roleOf(variant_.name) == Role::Reference && !job.job().kernel;
        if (variant_.steps.size() > 1 || variant_.steps.front().loop) {
            job.refuseOwnLaunch();
        }
        buildKernels(variant_.steps);
        for (std::size_t buffer = 0; buffer < problem.file->buffers.size(); ++buffer) {
            addBuffer(buffer);
        }
        for (const Launch& launch : schedule_.launches) {
            double localBytes = 0;
            for (const Launch::Argument& argument : launch.arguments) {
                localBytes += argument.kind == Kind::Local ? argument.value : 0;
            }
            job.device().requireLocalBytes(static_cast<std::size_t>(localBytes));
        }
    }

    bool overwritesInput() const override { return true; }

    void restore() override {
        for (const auto& [start, working] : copies_) {
            queue().enqueueCopyBuffer(start, working, 0, 0, start.getInfo<CL_MEM_SIZE>());
        }
        queue().finish();
    }

    void deliver() override {
        ClRun::deliver();
        if (problem_.ranReference && problem_.makesExpected() && problem_.mayBeUnwritten()) {
            Progress silent = Progress::silent();
            problem_.changePoison();
            poison();
            upload();
            restore();
            execute(silent);
            download();
            ClRun::deliver();
        }
    }

private:
    /// The user's, else those that were tuned, else the file's defaults.
    Values chooseParameters() const {
        Values values = job.job().userParameters;
        values.insert(job.job().tunedParameters.begin(), job.job().tunedParameters.end());
        Values used = job.job().task.settings;
        for (auto& [name, value] : used) {
            job.chosen()[name] = value = values.contains(name) ? values.at(name) : value;
        }
        return used;
    }

    void buildKernels(const std::vector<StepSpec>& steps) {
        const std::string source = job.job().kernel ? job.job().kernel->name : variant_.source;
        for (const StepSpec& step : steps) {
            if (step.loop) {
                buildKernels(step.body);
                continue;
            }
            if (!kernels_.contains(step.kernel)) {
                kernels_[step.kernel] = job.fileKernel(variant_.source, step.kernel, macros(), step.place);
            }
            requireMatchingArguments(kernels_[step.kernel], step, source);
        }
    }

    std::string macros() const {
        std::string options;
        for (const Parameter& parameter : problem_.file->parameters) {
            const double value = scope_.at(parameter.name);
            // A constant without the suffix is a double, which some devices lack.
            const std::string text =
                parameter.kind == Parameter::Kind::Integer
                    ? fmt::format("{:.0f}", value)
                    : fmt::format("{:#}{}", value, job.precision() == Precision::F64 ? "" : "f");
            options += fmt::format(value < 0 ? fmt::runtime(" -D{}=({})") : fmt::runtime(" -D{}={}"),
                                   capitalised(parameter.name), text);
        }
        return options;
    }

    void addBuffer(std::size_t index) {
        const BufferSpec& spec = problem_.file->buffers[index];
        const bool isScratch = spec.use == BufferSpec::Use::Scratch;
        const Shape shape = isScratch ? spec.shapeIn(scope_) : problem_.shapes[index];
        const std::size_t bytes = shape.rows * shape.columns * spec.elementBytes();
        if (!isScratch && spec.shapeIn(scope_) != shape) {
            throw Unsupported("with these parameters '{}' has another shape than the reference's", spec.name);
        }
        const Memory start = isScratch && spec.fill ? filledBuffer(spec, shape, job.job().task.seed, index)
                                                    : problem_.starts[index];
        // After swaps, an answer's name may mean this buffer.
        const auto name = static_cast<std::size_t>(std::ranges::find(schedule_.finalBuffers, index) -
                                                   schedule_.finalBuffers.begin());
        const Memory& end = problem_.ends[name];
        if (spec.use == BufferSpec::Use::Input && end.size() == 0 && job.job().guarded) {
            // Guarded buffers are rewound before each execution anyway.
            buffers_.push_back(input(start));
            return;
        }
        buffers_.push_back(end.size() != 0 ? output(end) : job.device().allocate(bytes));
        if (start.size() != 0) {
            copies_.emplace_back(input(start), buffers_.back());
        }
    }

    void setArgument(Kernel& kernel, cl_uint index, const Launch::Argument& argument) const {
        switch (argument.kind) {
        case Kind::Buffer:
            return kernel.set(index, buffers_[static_cast<std::size_t>(argument.value)]);
        case Kind::Local:
            return kernel.set(index, cl::Local(static_cast<std::size_t>(argument.value)));
        case Kind::Int:
            return kernel.set(index, static_cast<cl_int>(argument.value));
        case Kind::Float:
            return kernel.set(index, static_cast<cl_float>(argument.value));
        case Kind::Double:
            return kernel.set(index, argument.value);
        }
    }

    void enqueue(Progress& progress) override {
        constexpr std::size_t launchesBetweenReports = 256;
        std::size_t count = 0;
        for (const Launch& launch : schedule_.launches) {
            Kernel& kernel = kernels_.at(launch.spec->kernel);
            for (cl_uint index = 0; index < launch.arguments.size(); ++index) {
                setArgument(kernel, index, launch.arguments[index]);
            }
            kernel.launch({.items = launch.global,
                           .group = launch.local,
                           .driverChoosesGroup = launch.spec->local.empty()});
            if (++count % launchesBetweenReports == 0) {
                queue().finish();
                progress();
            }
        }
    }

    FileProblem& problem_;
    const VariantSpec& variant_;
    Scope scope_;
    Schedule schedule_;
    std::map<std::string, Kernel> kernels_;
    /// In the file's order.
    std::vector<cl::Buffer> buffers_;
    /// What a buffer starts from, and that buffer.
    std::vector<std::pair<cl::Buffer, cl::Buffer>> copies_;
};

} // namespace

ClVariant fileVariant(const Job& job) {
    const std::vector<VariantInfo>& variants = algorithmOf(job.task).variants;
    const auto found = std::ranges::find(variants, job.variant, &VariantInfo::name);
    if (found == variants.end()) {
        throw Unsupported("{} has no variant {}", job.task.algorithm, job.variant);
    }
    return {*found, runOf<FileRun, FileProblem>()};
}

} // namespace speedlab
