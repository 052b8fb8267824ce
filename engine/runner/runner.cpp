#include "runner/runner.h"

#include "runner/discovery.h"
#include "runner/sweep.h"

#include <QThread>

namespace speedlab {

struct Runner::Workshop {
    QThread thread;
    /// Lives on the thread, whose event queue is the queue of work.
    QObject bench;
    /// Touched only on the thread.
    Helpers helpers;

    std::atomic<bool> closing = false;
    /// The plans that have not finished, by ticket. Touched only by the Runner's own thread.
    std::map<int, std::shared_ptr<std::atomic<bool>>> stops;
    int lastTicket = 0;
};

Runner::Runner(QObject* parent) : QObject(parent), workshop_(std::make_unique<Workshop>()) {
    workshop_->thread.setObjectName("runner");
    workshop_->bench.moveToThread(&workshop_->thread);
    workshop_->thread.start();
}

Runner::~Runner() {
    workshop_->closing = true;
    for (const auto& [ticket, stop] : workshop_->stops) {
        *stop = true;
    }
    workshop_->thread.quit();
    workshop_->thread.wait();
}

void Runner::discover(const std::vector<std::string>& remotes) {
    QMetaObject::invokeMethod(&workshop_->bench, [this, remotes] {
        // Ids may come to mean other devices.
        workshop_->helpers.clear();
        QMetaObject::invokeMethod(this, [this, found = discoverDevices(workshop_->closing, remotes)] {
            inventory_ = found;
            emit discovered();
        });
    });
}

int Runner::queue(const Work& work) {
    const int ticket = ++workshop_->lastTicket;
    const auto stop = workshop_->stops[ticket] = std::make_shared<std::atomic<bool>>(false);
    QMetaObject::invokeMethod(&workshop_->bench, [this, work, ticket, stop] {
        work(
            ticket, *stop,
            [&](const Activity& activity) {
                QMetaObject::invokeMethod(this,
                                          [this, ticket, activity] { emit progressed(ticket, activity); });
            },
            [&](const Point& point) {
                QMetaObject::invokeMethod(this, [this, ticket, point] { emit pointFinished(ticket, point); });
            });
        QMetaObject::invokeMethod(this, [this, ticket] {
            workshop_->stops.erase(ticket);
            emit finished(ticket);
        });
    });
    return ticket;
}

int Runner::submit(const Plan& plan) {
    return queue([this, plan](int /*ticket*/, const auto& stop, const auto& onActivity, const auto& onPoint) {
        Sweep(plan, workshop_->helpers, stop).run(onActivity, onPoint);
    });
}

int Runner::submit(const TuningPlan& plan) {
    return queue([this, plan](int ticket, const auto& stop, const auto& onActivity, const auto& onPoint) {
        const TuningOutcome outcome = tune(plan, workshop_->helpers, stop, onActivity, onPoint);
        QMetaObject::invokeMethod(this, [this, ticket, outcome] { emit tuned(ticket, outcome); });
    });
}

void Runner::stop(int ticket) {
    if (const auto found = workshop_->stops.find(ticket); found != workshop_->stops.end()) {
        *found->second = true;
    }
}

bool Runner::isBusy() const {
    return !workshop_->stops.empty();
}

} // namespace speedlab
