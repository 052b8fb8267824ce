#pragma once

#include "ui/charts/chart_export.h"
#include "ui/models/live_run.h"

#include <deque>

namespace speedlab {

/// Charts' worth of runs that belong together: the form's one, or a suite's several. It reads their files,
/// waits for the devices, runs them in turn, and keeps them as one entry of the history as they go.
class Programme : public QObject {
    Q_OBJECT

public:
    struct Step {
        /// Several share one chart.
        std::vector<Setup> setups;
        ChartOptions options{};
        std::string notes{};
        /// Null until it has started.
        std::unique_ptr<LiveRun> run{};
    };

    /// The form's own run, in which every series must exist.
    Programme(Workbench& workbench, const std::vector<Setup>& setups);
    /// Throws an InputError for an algorithm or a chart that it does not know.
    Programme(Workbench& workbench, const Suite& suite);
    /// Keeps the points that have finished.
    ~Programme() override;

    /// Runs the steps from `first` up to `end`, again if they have run.
    void start(std::size_t first, std::size_t end);
    void stop();
    bool isRunning() const { return !queue_.empty(); }

    const std::vector<Step>& steps() const { return steps_; }
    /// Of all steps.
    std::vector<Result> results() const;
    std::vector<ReportSection> sections() const;

signals:
    void stepStarted(std::size_t step);
    void stepProgressed(std::size_t step, bool hasNewPoints);
    void stepFinished(std::size_t step);
    /// Also where a step could not start; the banner then says why.
    void finished();

private:
    void startNext();
    void launch(std::size_t step);
    void endStep();
    void record();

    Workbench& workbench_;
    QString title_;
    bool isSuite_;
    std::vector<Step> steps_;
    /// The first is under way.
    std::deque<std::size_t> queue_;
    /// The owner of a step's preparation, which ends with it.
    std::unique_ptr<QObject> preparation_;
    QString historyId_;
};

} // namespace speedlab
