#pragma once

#include "execution/runner.h"
#include "explanation/error_map.h"

#include <deque>

namespace speedlab {

/// Runs one kernel after another and keeps their curves, by algorithm. A sweep ends at its first bad point,
/// so that a kernel that hangs costs one timeout.
class KernelLab : public QObject {
    Q_OBJECT

public:
    explicit KernelLab(Runner& runner);

    /// The set-up names one series. If its source or parameters are changed and it works, the stock kernel
    /// follows, unless that has a curve already. Throws InputError.
    void run(const Setup& setup);
    /// Searches the parameters that the set-up leaves open; tuned() follows. Throws InputError.
    void tune(const Setup& setup);
    void stop();
    bool isRunning() const { return ticket_ != 0; }

    /// "naive, edit 2, group-x=8"
    std::string labelOf(const Setup& setup, const std::string& variant);

    static constexpr double searchSeconds = 30;

    /// Each curve's label stands in `variant`. The speedups are over the first stock kernel that worked.
    std::vector<Result> curves(const std::string& algorithm) const;
    void clear(const std::string& algorithm);

signals:
    void progressed(const speedlab::Activity& activity);
    void curvesChanged();
    void tuned(const speedlab::TuningOutcome& outcome);
    /// With the point that ended the user's sweep: the bad one, or else the last good one.
    void finished(const speedlab::Point& point, const std::optional<speedlab::ErrorMap>& errors);

private:
    struct Trial {
        Plan plan;
        std::string label;
    };

    void startNext();
    void note(Point point);
    /// False if there is no wrong answer to compare with the stock kernel's.
    bool startMapping();
    void conclude();

    Runner& runner_;
    std::vector<Result> results_;
    /// By algorithm and variant: the edited sources so far, which number the labels.
    std::map<std::string, std::vector<std::string>> edits_;
    /// The first is under way. There is none during a search.
    std::deque<Trial> trials_;
    int ticket_ = 0;
    bool hasPoint_ = false;
    bool ended_ = false;
    std::optional<Point> outcome_;
    /// The stock kernel's plan, until it is run once more for the right answer.
    std::optional<Plan> stockPlan_;
    bool isMapping_ = false;
    std::optional<ErrorMap> errors_;
    bool isReference_ = false;
    TuningOutcome search_;
};

} // namespace speedlab
