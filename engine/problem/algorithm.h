#pragma once

#include "core/job.h"
#include "core/parameter.h"
#include "core/result.h"
#include "problem/facts.h"

#include <cmath>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace speedlab {

/// What one execution costs by the algorithm's own count, the same for every variant.
struct Work {
    double flops = 0;
    /// The least traffic: each operand read once, and each answer written once, for each pass.
    double bytes = 0;
    /// What operands and answer occupy.
    double footprint = 0;
    /// The bytes of the largest of them, which a device must hold in one buffer.
    double largestArray = 0;
};

/// What a check found.
struct Verdict {
    Status status = Status::Ok;
    double error = 0;
    double tolerance = 0;
    /// Where and how the answer is off; empty if it is right.
    std::string message{};
    /// The answer's figures, such as a dot product.
    Values values{};
    std::vector<double> history{};

    /// Ok if error ≤ tolerance, and so never for NaN. `where` names the worst place.
    static Verdict bounded(double error, double tolerance, const std::string& where);
};

/// The largest of many errors, and where it is. NaN counts as the largest.
struct Worst {
    double error = 0;
    std::size_t index = 0;

    void note(double candidate, std::size_t where) {
        if (!(candidate <= error) && !std::isnan(error)) {
            error = candidate;
            index = where;
        }
    }
};

/// A task's input, and the memory for its answer, which a variant fills and check() judges.
class Problem {
public:
    virtual ~Problem() = default;

    /// The main input, to be shown.
    virtual Data subject() const = 0;
    /// Fills the answer with what no right run leaves there.
    virtual void poison() = 0;
    /// Independent of every variant, in higher precision, and over every element.
    virtual Verdict check() = 0;
    /// A check quick enough for each frame of a live view.
    virtual Verdict spotCheck() { return check(); }
    /// In the order of Algorithm::answers, without those that were not asked for.
    virtual std::vector<Answer> answers() const = 0;
    /// The exact cost, where only the input or the run can tell it, as with a solver's steps.
    virtual std::optional<Work> workDone() const { return std::nullopt; }
    /// The answer's figures that follow from the compute time.
    virtual Values ratesAt(double /*seconds*/) const { return {}; }
};

/// Says what is right. A variant says how one device does it.
struct Algorithm {
    enum class Operand { Image, Matrix, SparseMatrix };
    enum class Rate { Flops, Bytes };

    std::string id;
    std::string title;
    /// What it computes, in a line.
    std::string summary;
    std::vector<Parameter> parameters{};
    /// The default first.
    std::vector<Precision> precisions;

    /// The default sweep, in the form of --size.
    std::string defaultSizes;
    /// What one number means as a size, for a chart's axis: "Matrix side".
    std::string sizeTitle;
    /// The forms that a size may take: {"N", "MxNxK"}, or the names of classes.
    std::vector<std::string> sizeForms;
    /// The rate that suits it on a chart.
    Rate rate = Rate::Flops;

    Operand operand = Operand::Matrix;
    /// What each file that it can take stands for. The first is enough.
    std::vector<std::string> inputs{};
    /// The names for --output NAME=FILE.
    std::vector<std::string> answers{};
    /// The step of a result's first residual: 0 if that of the start is recorded.
    std::size_t firstRecordedStep = 1;

    /// Gives the task its inputs' size and the settings that have no fixed default. It runs in the
    /// application, before any job, and throws InputError for what can never be computed.
    std::function<void(Task&)> complete;
    /// Without allocating, and in floating point, so that no size overflows it.
    std::function<Work(const Task&)> estimate;
    std::function<std::unique_ptr<Problem>(const Task&)> create;

    Facts facts{};

    /// These two only for a problem file. Our own algorithms' variants are listed by their backends.
    std::shared_ptr<const ProblemText> definition{};
    std::vector<VariantInfo> variants{};

    /// What names it in a set-up: its id, or its file.
    const std::string& target() const { return definition ? definition->path : id; }
};

} // namespace speedlab
