#include "ui/pages/devices/batch.h"

namespace speedlab {

Batch::Batch(Runner& runner) : runner_(runner) {
    connect(&runner, &Runner::pointFinished, this, [this](int ticket, const Point& point) {
        if (tickets_.contains(ticket) && point.result.status != Status::Cancelled) {
            results_.push_back(point.result);
            emit changed();
        }
    });
    connect(&runner, &Runner::finished, this, [this](int ticket) {
        if (tickets_.erase(ticket) != 0 && tickets_.empty()) {
            emit changed();
        }
    });
}

void Batch::start(const std::vector<Plan>& plans) {
    results_.clear();
    pointCount_ = 0;
    for (const Plan& plan : plans) {
        tickets_.insert(runner_.submit(plan));
        pointCount_ += plan.pointCount();
    }
    emit changed();
}

void Batch::stop() {
    for (const int ticket : tickets_) {
        runner_.stop(ticket);
    }
}

} // namespace speedlab

#include "moc_batch.cpp"
