#include "ui/controllers/live_job.h"

#include <utility>

namespace speedlab {

LiveJob::LiveJob(Runner& runner, QObject* parent) : QObject(parent), runner_(&runner) {
    connect(&runner, &Runner::pointFinished, this, [this](int ticket, const Point& point) {
        if (ticket == ticket_) {
            point_ = point;
        }
    });
    connect(&runner, &Runner::finished, this, &LiveJob::conclude);
}

LiveJob::~LiveJob() {
    cancel();
}

void LiveJob::request(Plan plan) {
    plan.wantsAnswers = true;
    waiting_ = std::move(plan);
    if (isIdle()) {
        submitWaiting();
    }
}

void LiveJob::cancel() {
    waiting_.reset();
    if (!isIdle() && !runner_.isNull()) {
        cancelled_ = true;
        runner_->stop(ticket_);
    }
}

void LiveJob::submitWaiting() {
    running_ = std::move(*waiting_);
    waiting_.reset();
    ticket_ = runner_->submit(running_);
}

void LiveJob::conclude(int ticket) {
    if (ticket != ticket_) {
        return;
    }
    const Plan plan = std::exchange(running_, {});
    const std::optional<Point> point = std::exchange(point_, std::nullopt);
    const bool wanted = !std::exchange(cancelled_, false);
    ticket_ = 0;
    // The device starts on the next one while this one is being shown.
    if (waiting_) {
        submitWaiting();
    }
    if (point && wanted) {
        emit finished(plan, *point);
    }
}

} // namespace speedlab

#include "moc_live_job.cpp"
