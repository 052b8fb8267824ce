#pragma once

#include "execution/sweep.h"
#include "planning/plan.h"
#include "tuning/tuner.h"

#include <QObject>

#include <memory>

namespace speedlab {

/// Lists the devices and works through plans, one job at a time, on a thread of its own. The jobs run in
/// helper processes, so that a driver that crashes or hangs costs one point. No call blocks, and the signals
/// arrive on the thread that owns the Runner.
class Runner : public QObject {
    Q_OBJECT

public:
    explicit Runner(QObject* parent = nullptr);
    /// Stops everything, and ends the helpers.
    ~Runner() override;

    /// Looks for devices (again), here and on the PoCL-Remote servers at these HOST:PORT; discovered()
    /// follows.
    void discover(const std::vector<std::string>& remotes = {});
    /// Empty until discovered().
    const Inventory& inventory() const { return inventory_; }

    /// Queues the plan behind those submitted before, and returns the ticket that its signals carry.
    int submit(const Plan& plan);
    /// The same for a search: each candidate is a point, and tuned() comes before finished().
    int submit(const TuningPlan& plan);
    /// The same for an explanation, which has no points: explained() comes before finished().
    int submit(const ExplanationPlan& plan);
    /// Within a second, the point under way ends as cancelled and finished() follows. A queued plan gives no
    /// point.
    void stop(int ticket);
    /// Whether a plan is queued or under way.
    bool isBusy() const;

signals:
    void discovered();
    /// At the start of each point, and at most twice a second after that.
    void progressed(int ticket, const speedlab::Activity& activity);
    /// The speedups are not filled in: see applyBaseline().
    void pointFinished(int ticket, const speedlab::Point& point);
    void tuned(int ticket, const speedlab::TuningOutcome& outcome);
    void explained(int ticket, const speedlab::Explanation& explanation);
    /// Comes once for every ticket.
    void finished(int ticket);
    /// Wakes the Runner's own thread for one reply.
    void replied(QPrivateSignal);

private:
    struct Workshop;
    using Work = std::function<void(int ticket, const std::atomic<bool>& stop, const Sweep::OnActivity&,
                                    const Sweep::OnPoint&)>;

    int queue(const Work& work);
    /// Has the task done on the Runner's own thread.
    void reply(std::function<void()> task);

    Inventory inventory_;
    std::unique_ptr<Workshop> workshop_;
};

} // namespace speedlab
