#include "execution/runner.h"

#include "discovery/discovery.h"
#include "execution/task_queue.h"

#include <thread>

namespace speedlab {

struct Runner::Workshop {
    /// For the thread below, and back to the Runner's own.
    TaskQueue work;
    TaskQueue replies;
    /// Touched only by the work.
    Helpers helpers;

    std::atomic<bool> closing = false;
    /// The plans that have not finished, by ticket. Touched only by the Runner's own thread.
    std::map<int, std::shared_ptr<std::atomic<bool>>> stops;
    int lastTicket = 0;

    std::jthread thread{[this](const std::stop_token& stop) {
        while (work.wait(stop)) {
            work.take()();
        }
    }};
};

Runner::Runner(QObject* parent) : QObject(parent), workshop_(std::make_unique<Workshop>()) {
    connect(this, &Runner::replied, this, [this] { workshop_->replies.take()(); }, Qt::QueuedConnection);
}

Runner::~Runner() {
    workshop_->thread.request_stop();
    workshop_->closing = true;
    for (const auto& [ticket, stop] : workshop_->stops) {
        *stop = true;
    }
    workshop_->thread.join();
}

void Runner::reply(std::function<void()> task) {
    workshop_->replies.push(std::move(task));
    emit replied(QPrivateSignal());
}

void Runner::discover(const std::vector<std::string>& remotes) {
    workshop_->work.push([this, remotes] {
        // Ids may come to mean other devices.
        workshop_->helpers.clear();
        reply([this, found = discoverDevices(workshop_->closing, remotes)] {
            inventory_ = found;
            emit discovered();
        });
    });
}

int Runner::queue(const Work& work) {
    const int ticket = ++workshop_->lastTicket;
    const auto stop = workshop_->stops[ticket] = std::make_shared<std::atomic<bool>>(false);
    workshop_->work.push([this, work, ticket, stop] {
        work(
            ticket, *stop,
            [&](const Activity& activity) {
                reply([this, ticket, activity] { emit progressed(ticket, activity); });
            },
            [&](const Point& point) { reply([this, ticket, point] { emit pointFinished(ticket, point); }); });
        reply([this, ticket] {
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
        const auto measure = [&](const Plan& candidate) {
            Result result;
            result.status = Status::Cancelled;
            Sweep(candidate, workshop_->helpers, stop)
                .run([](const Activity&) {},
                     [&](const Point& point) {
                         result = point.result;
                         onPoint(point);
                     });
            return result;
        };
        const TuningOutcome outcome = tune(plan, measure, stop, onActivity);
        // It holds the input, and a program for every candidate.
        workshop_->helpers.erase(plan.series.device.id);
        reply([this, ticket, outcome] { emit tuned(ticket, outcome); });
    });
}

int Runner::submit(const ExplanationPlan& plan) {
    return queue(
        [this, plan](int ticket, const auto& stop, const auto& /*onActivity*/, const auto& /*onPoint*/) {
            reply([this, ticket, explanation = explain(plan, stop)] { emit explained(ticket, explanation); });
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

#include "moc_runner.cpp"
