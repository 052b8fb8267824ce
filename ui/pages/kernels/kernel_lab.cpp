#include "ui/pages/kernels/kernel_lab.h"

#include "report/comparison.h"

#include <fmt/format.h>

#include <algorithm>

namespace speedlab {
namespace {

/// A label is the variant's name, followed by what was changed.
constexpr std::string_view labelSeparator = ", ";

} // namespace

KernelLab::KernelLab(Runner& runner) : runner_(runner) {
    connect(&runner, &Runner::progressed, this, [this](int ticket, Activity activity) {
        if (ticket == ticket_) {
            activity.series = trials_.empty() ? activity.series : trials_.front().label;
            emit progressed(activity);
        }
    });
    connect(&runner, &Runner::pointFinished, this, [this](int ticket, const Point& point) {
        if (ticket == ticket_ && isMapping_ && !point.answers.empty()) {
            errors_ = mapErrors(*outcome_->wrongAnswer, point.answers.front().data);
        } else if (ticket == ticket_ && !trials_.empty() && !ended_) {
            note(point);
        }
    });
    connect(&runner, &Runner::tuned, this, [this](int ticket, const TuningOutcome& outcome) {
        if (ticket == ticket_) {
            search_ = outcome;
        }
    });
    connect(&runner, &Runner::finished, this, [this](int ticket) {
        if (ticket == ticket_) {
            conclude();
        }
    });
}

std::string KernelLab::labelOf(const Setup& setup, const std::string& variant) {
    std::string label = variant;
    for (const KernelSource& kernel : setup.kernels) {
        std::vector<std::string>& known = edits_[setup.algorithm + "/" + variant];
        if (std::ranges::count(known, kernel.text) == 0) {
            known.push_back(kernel.text);
        }
        label += fmt::format("{}edit {}", labelSeparator,
                             std::ranges::find(known, kernel.text) - known.begin() + 1);
    }
    for (const auto& [name, value] : setup.settings) {
        label += fmt::format("{}{}={}", labelSeparator, name, value);
    }
    return label;
}

void KernelLab::run(const Setup& setup) {
    Setup stock = setup;
    stock.kernels.clear();
    stock.settings.clear();
    const Plan stockPlan = makePlan(stock, runner_.inventory());
    const Series& series = stockPlan.series.front();
    trials_ = {{makePlan(setup, runner_.inventory()), labelOf(setup, series.variant)}};
    if (trials_.front().label != series.variant &&
        std::ranges::count(curves(setup.algorithm), series.id(), &Result::series) == 0) {
        trials_.push_back({stockPlan, series.variant});
    }
    outcome_.reset();
    errors_.reset();
    stockPlan_ = stockPlan;
    isReference_ = false;
    startNext();
}

void KernelLab::tune(const Setup& setup) {
    ticket_ = runner_.submit(makeTuningPlan(setup, runner_.inventory(), searchSeconds));
    search_ = {};
    search_.message = "Stopped.";
}

void KernelLab::startNext() {
    hasPoint_ = false;
    ended_ = false;
    ticket_ = runner_.submit(trials_.front().plan);
}

void KernelLab::stop() {
    if (isRunning()) {
        trials_.resize(std::min<std::size_t>(trials_.size(), 1));
        runner_.stop(ticket_);
    }
}

bool KernelLab::startMapping() {
    std::optional<Plan> plan = std::exchange(stockPlan_, std::nullopt);
    if (!plan || !outcome_ || !outcome_->wrongAnswer) {
        return false;
    }
    std::erase_if(plan->cases,
                  [this](const Case& one) { return toText(one.task.size) != outcome_->result.size; });
    plan->timing = Timing::Untimed;
    plan->wantsAnswers = true;
    ticket_ = runner_.submit(*plan);
    return true;
}

void KernelLab::note(Point point) {
    Result& result = point.result;
    // Past its first point, a skipped size is only the end of a curve.
    if (result.status == Status::Cancelled || (result.status == Status::Skipped && hasPoint_)) {
        return;
    }
    result.variant = trials_.front().label;
    if (!std::exchange(hasPoint_, true)) {
        std::erase_if(results_, [&result](const Result& old) {
            return old.algorithm == result.algorithm && old.series() == result.series();
        });
    }
    if (!isReference_) {
        outcome_ = point;
    }
    // A kernel that never ran has no curve.
    if (result.status != Status::Skipped && result.status != Status::Failed) {
        results_.push_back(result);
    }
    if (!result.isOk()) {
        ended_ = true;
        stop();
    }
    emit curvesChanged();
}

void KernelLab::conclude() {
    if (trials_.empty() && !isMapping_) {
        ticket_ = 0;
        emit tuned(search_);
        return;
    }
    if (!trials_.empty()) {
        trials_.pop_front();
    }
    if (!trials_.empty()) {
        isReference_ = true;
        startNext();
        return;
    }
    isMapping_ = startMapping();
    if (!isMapping_) {
        ticket_ = 0;
        Point stopped;
        stopped.result.status = Status::Cancelled;
        emit finished(outcome_.value_or(stopped), errors_);
    }
}

std::vector<Result> KernelLab::curves(const std::string& algorithm) const {
    std::vector<Result> rows = results_;
    std::erase_if(rows, [&algorithm](const Result& row) { return row.algorithm != algorithm; });
    const auto baseline = std::ranges::max_element(rows, {}, [](const Result& row) {
        return std::pair(row.isOk(), row.variant.find(labelSeparator) == std::string::npos);
    });
    if (baseline != rows.end()) {
        applyBaseline(rows, baseline->series());
    }
    return rows;
}

void KernelLab::clear(const std::string& algorithm) {
    std::erase_if(results_, [&algorithm](const Result& row) { return row.algorithm == algorithm; });
    emit curvesChanged();
}

} // namespace speedlab

#include "moc_kernel_lab.cpp"
