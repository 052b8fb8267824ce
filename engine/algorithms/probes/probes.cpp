#include "algorithms/probes/probes.h"

#include "algorithms/probes/memory_probes.h"
#include "algorithms/probes/typed_probes.h"
#include "core/base/errors.h"
#include "problem/catalogue.h"
#include "problem/parallel.h"
#include "problem/random.h"

namespace speedlab {
namespace {

/// Whole numbers below 2¹⁶, whose sums are exact in f32.
float streamed(std::size_t index) {
    return static_cast<float>(static_cast<std::uint32_t>(index) * 2654435761U >> 16);
}

template <typename ProblemType>
Algorithm probe(const char* id, const char* title, const char* size, Work (*estimate)(const Task&)) {
    return {.id = id,
            .title = title,
            .summary = title,
            .precisions = std::string_view(id).ends_with("f64") ? std::vector{Precision::F64}
                          : std::string_view(id).ends_with("f32")
                              ? std::vector{Precision::F32}
                              : std::vector{Precision::F32, Precision::F64},
            .defaultSizes = size,
            .sizeTitle = "Size",
            .sizeForms = {"N", "MxN"},
            .complete =
                [](const Task& task) {
                    if (std::is_same_v<ProblemType, ArithmeticProblem> && task.size[0] % 1024 != 0) {
                        throw InputError("the lanes must be a multiple of 1024");
                    }
                },
            .estimate = estimate,
            .create = [](const Task& task) { return std::make_unique<ProblemType>(task); }};
}

Work greetingWork(const Task& /*task*/) {
    return {0, 64, 64, 64};
}

Work arithmeticWork(const Task& task) {
    const auto lanes = static_cast<double>(task.size[0]);
    const double bytes = lanes * static_cast<double>(bytesOf(task.precision));
    return {2 * lanes * static_cast<double>(task.size[1]), bytes, bytes, bytes};
}

Work streamWork(const Task& task) {
    const double written = static_cast<double>(task.size[0]) * StreamProblem::blockLength;
    const double read = written * static_cast<double>(task.size[1]);
    const auto element = static_cast<double>(bytesOf(task.precision));
    return {read, (read + written) * element, (read + written) * element, read * element};
}

} // namespace

void ProbeProblem::poison() {
    speedlab::poison(out.values);
}

Verdict ProbeProblem::check() {
    const Worst worst = worstInParallel(out.values.size(), [this](std::size_t index) {
        return std::abs(out.values.at(index) - expected(index));
    });
    return Verdict::bounded(worst.error, 0, fmt::format("element {}", worst.index));
}

GreetingProblem::GreetingProblem(const Task& task) {
    out = Matrix(1, greeting.size(), task.precision);
}

Verdict GreetingProblem::check() {
    std::string text;
    for (std::size_t index = 0; index < out.columns; ++index) {
        const double code = out.values.at(index);
        text += code >= ' ' && code <= '~' ? static_cast<char>(code) : '?';
    }
    Verdict verdict = ProbeProblem::check();
    verdict.values["text"] = text;
    return verdict;
}

ArithmeticProblem::ArithmeticProblem(const Task& task) : steps(task.size[1]) {
    out = Matrix(1, task.size[0], task.precision);
}

StreamProblem::StreamProblem(const Task& task)
    : reads(task.size[1]), in(task.size[0] * reads, blockLength, task.precision) {
    out = Matrix(task.size[0], blockLength, task.precision);
    withReal(task.precision, [this]<typename T>(T) {
        inParallel(in.values.size(), 1, [elements = in.values.as<T>()](std::size_t first, std::size_t last) {
            for (std::size_t index = first; index < last; ++index) {
                elements[index] = streamed(index);
            }
        });
    });
}

double StreamProblem::expected(std::size_t index) const {
    double sum = 0;
    for (std::size_t read = 0; read < reads; ++read) {
        sum += streamed((index / blockLength * reads + read) * blockLength + index % blockLength);
    }
    return sum;
}

const std::vector<Algorithm>& probes() {
    static const std::vector<Algorithm> all = [] {
        std::vector<Algorithm> list = memoryProbes();
        list.insert(
            list.end(),
            {probe<GreetingProblem>("self-test", "Self-test", "1", greetingWork),
             probe<ArithmeticProblem>("peak-arithmetic", "Peak arithmetic", "65536x8192", arithmeticWork),
             probe<StreamProblem>("peak-memory", "Peak memory bandwidth", "32768x1", streamWork),
             probe<GreetingProblem>("profile-launch", "Launch", "1", greetingWork),
             probe<ArithmeticProblem>("profile-f64", "f64", "65536x8192", arithmeticWork),
             probe<ArithmeticProblem>("profile-f32", "f32", "65536x8192", arithmeticWork)});
        std::ranges::move(typedProbes(), std::back_inserter(list));
        return list;
    }();
    return all;
}

} // namespace speedlab
