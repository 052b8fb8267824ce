#include "ui/models/programme.h"

#include "algorithms/catalogue.h"
#include "io/reading.h"
#include "ui/models/wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace speedlab {
namespace {

QString titleOf(const Setup& setup) {
    const std::string data = setup.each.size() > 1  ? fmt::format("{} files", setup.each.size())
                             : setup.inputs.empty() ? setup.sizes
                                                    : setup.inputs.front().name;
    return algorithmTitle(setup.algorithm) + QString::fromStdString(data.empty() ? "" : ", " + data);
}

} // namespace

Programme::Programme(Workbench& workbench, const std::vector<Setup>& setups)
    : workbench_(workbench), title_(titleOf(setups.front())), isSuite_(false) {
    steps_.push_back({setups});
}

Programme::Programme(Workbench& workbench, const Suite& suite)
    : workbench_(workbench), title_(QString::fromStdString(suite.title.empty() ? suite.name : suite.title)),
      isSuite_(true) {
    for (const SuiteRun& run : suite.runs) {
        const ChartKind kind = naming(fmt::format("{}: run {}", suite.name, steps_.size() + 1), [&run] {
            algorithmNamed(run.setup.algorithm);
            return run.chart.empty() ? ChartKind::Speedup : parseChartKind(run.chart);
        });
        steps_.push_back(
            {{run.setup}, {.kind = kind, .title = run.title, .published = run.published}, run.notes});
    }
}

Programme::~Programme() {
    if (isRunning()) {
        record();
    }
}

void Programme::start(std::size_t first, std::size_t end) {
    for (std::size_t step = first; step < end; ++step) {
        queue_.push_back(step);
    }
    startNext();
}

void Programme::stop() {
    if (preparation_) {
        preparation_.reset();
        queue_.clear();
        emit finished();
    } else if (isRunning()) {
        queue_.resize(1);
        steps_[queue_.front()].run->stop();
    }
}

void Programme::startNext() {
    if (queue_.empty()) {
        emit finished();
        return;
    }
    preparation_ = std::make_unique<QObject>();
    if (workbench_.runner().inventory().devices.empty()) {
        connect(&workbench_.runner(), &Runner::discovered, preparation_.get(), [this] { startNext(); });
        return;
    }
    struct Loaded {
        std::vector<Setup> setups;
        std::exception_ptr problem{};
    };
    const auto loaded = std::make_shared<Loaded>(Loaded{steps_[queue_.front()].setups});
    const auto load = [loaded, wanted = isSuite_] {
        try {
            if (wanted) {
                loadInputs(loaded->setups.front());
            }
        } catch (const std::exception&) {
            loaded->problem = std::current_exception();
        }
    };
    workbench_.inBackground(preparation_.get(), load, [this, loaded] {
        preparation_.reset();
        const bool started = workbench_.attempt([&] {
            if (loaded->problem) {
                std::rethrow_exception(loaded->problem);
            }
            steps_[queue_.front()].setups = loaded->setups;
            launch(queue_.front());
        });
        if (!started) {
            endStep();
        }
    });
}

void Programme::launch(std::size_t step) {
    const Inventory& inventory = workbench_.runner().inventory();
    std::vector<SuitePlan> plans;
    for (const Setup& setup : steps_[step].setups) {
        plans.push_back(isSuite_ ? makeSuitePlan(setup, inventory)
                                 : SuitePlan{makePlan(setup, inventory), {}});
        for (const std::string& note : plans.back().plan.notes) {
            workbench_.tell(QString::fromStdString(note));
        }
    }
    const bool wantsPeaks = steps_[step].options.kind == ChartKind::Roofline ||
                            (!isSuite_ && plans.front().plan.timing == Timing::Sampled);
    const LiveRun* run =
        (steps_[step].run = std::make_unique<LiveRun>(workbench_.runner(), std::move(plans), wantsPeaks))
            .get();
    steps_[step].options.plannedSizes = run->plannedSizes();
    connect(run, &LiveRun::progressed, this, [this, step](bool hasNewPoints) {
        if (hasNewPoints) {
            record();
        }
        emit stepProgressed(step, hasNewPoints);
    });
    connect(run, &LiveRun::finished, this, [this, step, run] {
        if (!run->refusal().empty()) {
            workbench_.warn(QString::fromStdString(run->refusal()));
        }
        emit stepFinished(step);
        endStep();
    });
    emit stepStarted(step);
}

void Programme::endStep() {
    queue_.pop_front();
    startNext();
}

void Programme::record() {
    if (const std::vector<Result> rows = results(); !rows.empty()) {
        historyId_ = workbench_.record(title_, rows, historyId_);
    }
}

std::vector<ReportSection> Programme::sections() const {
    std::vector<ReportSection> sections;
    sections.reserve(steps_.size());
    for (const Step& step : steps_) {
        sections.push_back(
            {step.run ? step.run->results() : std::vector<Result>(), step.options, step.notes});
    }
    return sections;
}

std::vector<Result> Programme::results() const {
    std::vector<Result> rows;
    for (ReportSection& section : sections()) {
        std::ranges::move(section.results, std::back_inserter(rows));
    }
    return rows;
}

} // namespace speedlab
