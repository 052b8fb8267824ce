#include "grading/grader.h"

#include "core/base/text.h"
#include "core/system/confinement.h"
#include "grading/submissions.h"
#include "planning/awkward_cases.h"
#include "planning/device_choice.h"
#include "planning/series_choice.h"
#include "planning/simulated_cases.h"
#include "problem/catalogue.h"

#include <random>

namespace speedlab {
namespace {

/// The largest of the default sizes that a plain kernel does in some tens of milliseconds: 256 for gemm.
std::string moderateSize(Setup setup, const Inventory& inventory) {
    constexpr double mostEffort = 4e7;
    setup.sizes.clear();
    const std::vector<Case> cases = makePlan(setup, inventory).cases;
    const Task* best = &cases.front().task;
    for (const Case& one : cases) {
        best = effortOf(one.task) <= mostEffort ? &one.task : best;
    }
    return toText(best->size);
}

/// Drivers and Oclgrind quote it in their logs, where a student's own choice of characters could mislead.
std::string sourceNameFor(const std::string& path) {
    std::string name = std::filesystem::path(path).filename().string().substr(0, 100);
    std::ranges::replace_if(
        name,
        [](char letter) {
            return (std::isalnum(static_cast<unsigned char>(letter)) == 0 || letter < 0) && letter != '.' &&
                   letter != '-';
        },
        '_');
    return name;
}

} // namespace

Grader::Grader(Runner& runner, const Assignment& assignment, const std::vector<std::string>& paths)
    : runner_(runner), setup_(assignment.setup) {
    const Inventory& inventory = runner.inventory();
    const Algorithm& algorithm = algorithmNamed(setup_.algorithm);
    const std::vector<std::string> files = findSubmissions(paths);
    const std::vector<Device> devices =
        chooseDevices(assignment.device.empty() ? "opencl" : assignment.device, inventory);
    if (devices.size() != 1 || !devices.front().runsKernels() || devices.front().isSplit) {
        throw InputError("submissions are marked on one OpenCL device, and '{}' is not one",
                         assignment.device);
    }
    const Device& device = devices.front();
    const std::string variant = editableVariant(algorithm, assignment.variant, inventory).name;
    setup_.on = {device.id + "/" + variant};
    setup_.seed = assignment.seed.value_or(std::random_device()());
    setup_.guarded = true;
    if (setup_.sizes.empty() && setup_.inputs.empty()) {
        setup_.sizes = moderateSize(setup_, inventory);
    }
    const Plan plan = makePlan(setup_, inventory);
    sheet_ = {.algorithm = algorithm.id,
              .title = algorithm.title,
              .variant = variant,
              .device = device.id,
              .deviceName = device.name,
              .deviceLabel = device.label,
              .precision = toText(plan.cases.front().task.precision),
              .seed = setup_.seed,
              .date = Machine::current().date,
              .unconfinedBecause = confinementObstacle()};
    for (const Case& one : plan.cases) {
        sheet_.sizes.push_back(toText(one.task.size));
    }
    for (const std::string& file : files) {
        sheet_.marks.push_back({.file = file, .sourceName = sourceNameFor(file)});
    }
    connect(&runner, &Runner::pointFinished, this, [this](int ticket, const Point& point) {
        if (ticket == ticket_) {
            points_.push_back(point);
            // The first fault settles it.
            if (current_ && (!point.result.isOk() || !point.result.warnings.empty())) {
                runner_.stop(ticket_);
            }
        }
    });
    connect(&runner, &Runner::explained, this, [this](int ticket, const Explanation& explanation) {
        if (ticket == ticket_) {
            explanation_ = explanation;
        }
    });
    connect(&runner, &Runner::finished, this, [this](int ticket) {
        if (ticket == ticket_) {
            conclude();
        }
    });
    runStock();
}

Grader::~Grader() {
    stop();
}

void Grader::stop() {
    isStopped_ = true;
    runner_.stop(ticket_);
}

void Grader::runStock() {
    Plan plan = makePlan(setup_, runner_.inventory());
    // A reference must hold at every size at which a student will be judged by it.
    std::vector<Case> cases;
    for (const Task& task : std::exchange(plan.awkwardCases, {})) {
        cases.push_back({task});
    }
    for (const Case& one : plan.cases) {
        cases.push_back({one.task});
    }
    plan.cases = cases;
    ticket_ = runner_.submit(plan);
}

void Grader::concludeStock() {
    for (const Point& point : points_) {
        if (point.inputRefused && refusal_.empty()) {
            refusal_ = fmt::format("at size {}: {}", point.result.size, point.result.message);
        }
    }
    if (!points_.empty() && points_.back().result.isOk()) {
        sheet_.stockSeconds = points_.back().result.computeSeconds;
    } else if (!points_.empty() && points_.back().result.status == Status::Skipped && refusal_.empty()) {
        refusal_ = "the stock variant cannot run: " + points_.back().result.message;
    }
}

/// Returns whether a search has begun. A kernel that did not build or end has nothing more to show.
bool Grader::searchForFaults() {
    const Result& first = points_.front().result;
    if (explanation_ || plan_.awkwardCases.empty() ||
        (!first.isOk() && first.status != Status::Wrong && first.status != Status::Crashed)) {
        return false;
    }
    const Series& series = plan_.series.front();
    Job job{.task = simulatedCase(plan_.awkwardCases),
            .device = series.device.id,
            .variant = series.variant,
            .userParameters = series.userParameters,
            .kernel = series.kernel,
            .confined = plan_.confined};
    // Oclgrind must run the kernel that the device ran.
    if (const auto shape = first.parameters.find("shape"); shape != first.parameters.end()) {
        job.userParameters["shape"] = shape->second;
    }
    ticket_ = runner_.submit(ExplanationPlan::faultsOnly(job));
    return true;
}

void Grader::judge(Mark& mark) const {
    const auto faulty = std::ranges::find_if(
        points_, [](const Point& point) { return !point.result.isOk() || !point.result.warnings.empty(); });
    const Result& result = (faulty != points_.end() ? *faulty : points_.back()).result;
    std::vector<std::string> reasons;
    if (!result.isOk()) {
        reasons.push_back(result.status == Status::Wrong
                              ? fmt::format("at size {}: {}", result.size, result.message)
                              : result.message);
    }
    std::ranges::copy(result.warnings, std::back_inserter(reasons));
    mark.findings = explanation_ ? explanation_->faults : mark.findings;
    for (const Fault& fault : mark.findings) {
        if (const std::string reason = "Oclgrind found " + fault.summary;
            std::ranges::count(reasons, reason) == 0) {
            reasons.push_back(reason);
        }
    }
    mark.message = joined(reasons, "\n");
    mark.status = result.isOk() && !reasons.empty() ? Status::Wrong : result.status;
    if (mark.status != Status::Ok) {
        return;
    }
    if (!explanation_ || !explanation_->obstacle.empty()) {
        mark.notes.push_back(
            "races were not looked for to the end: " +
            (explanation_ ? split(explanation_->obstacle, '\n').front() : "no small case fits"));
    }
    mark.computeSeconds = result.computeSeconds;
    mark.speedup = sheet_.stockSeconds ? Figure(*sheet_.stockSeconds / *result.computeSeconds) : std::nullopt;
}

void Grader::conclude() {
    ticket_ = 0;
    if (!current_) {
        concludeStock();
    } else if (!isStopped_) {
        if (searchForFaults()) {
            return;
        }
        judge(sheet_.marks[*current_]);
        sheet_.rank();
        emit judged(*current_);
    }
    startNext();
}

Plan Grader::planFor(Mark& mark) const {
    const KernelSource source{mark.sourceName, mark.source = readSubmission(mark.file).text};
    const Algorithm& algorithm = algorithmNamed(setup_.algorithm);
    requireOnlyKnownIncludes(source, algorithm.definition ? algorithm.definition->files : KernelFiles{});
    Setup setup = setup_;
    setup.kernels = {source};
    Plan plan = makePlan(setup, runner_.inventory());
    plan.reviewsRaces = false;
    plan.confined = sheet_.unconfinedBecause.empty();
    for (Case& one : plan.cases) {
        one.optional = false;
    }
    return plan;
}

void Grader::startNext() {
    points_.clear();
    explanation_.reset();
    for (std::size_t index = current_ ? *current_ + 1 : 0;
         index < sheet_.marks.size() && !isStopped_ && refusal_.empty(); ++index) {
        current_ = index;
        Mark& mark = sheet_.marks[index];
        try {
            ticket_ = runner_.submit(plan_ = planFor(mark));
            return;
        } catch (const Error& error) {
            mark.status = Status::Failed;
            mark.message = error.what();
            emit judged(index);
        }
    }
    isRunning_ = false;
    emit finished();
}

} // namespace speedlab

#include "moc_grader.cpp"
