#pragma once

#include "runner/plan.h"

#include <QObject>

#include <memory>

namespace speedlab {

/// What a plan is doing at the moment.
struct Activity {
    /// Of the point under way, counted from 0.
    std::size_t index = 0;
    std::size_t count = 0;
    std::string series;
    std::string size;
    /// "generating", "building", "running" or "checking"
    std::string phase;
    /// Of the whole plan, from the points so far; a rough guess.
    double secondsLeft = 0;
};

/// Lists the devices and works through plans, one job at a time, on a thread of its own. The jobs run in
/// helper processes, so that a driver that crashes or hangs costs one point. No call blocks, and the signals
/// arrive on the thread that owns the Runner.
class Runner : public QObject {
    Q_OBJECT

public:
    explicit Runner(QObject* parent = nullptr);
    /// Stops everything, and ends the helpers.
    ~Runner() override;

    /// Looks for devices (again); discovered() follows.
    void discover();
    /// Empty until discovered().
    const Inventory& inventory() const { return inventory_; }

    /// Queues the plan behind those submitted before, and returns the ticket that its signals carry.
    int submit(const Plan& plan);
    /// Within a second, the point under way ends as cancelled and finished() follows. A queued plan gives no point.
    void stop(int ticket);
    /// Whether a plan is queued or under way.
    bool isBusy() const;

signals:
    void discovered();
    /// At the start of each point, and at most twice a second after that.
    void progressed(int ticket, const speedlab::Activity& activity);
    /// The speedups are not filled in: see applyBaseline().
    void pointFinished(int ticket, const speedlab::Point& point);
    /// Comes once for every ticket.
    void finished(int ticket);

private:
    struct Workshop;

    Inventory inventory_;
    std::unique_ptr<Workshop> workshop_;
};

} // namespace speedlab
