#pragma once

#include "execution/runner.h"

#include <set>

namespace speedlab {

/// Several plans that are started, followed and stopped as one.
class Batch : public QObject {
    Q_OBJECT

public:
    explicit Batch(Runner& runner);

    /// Only while it is not running.
    void start(const std::vector<Plan>& plans);
    void stop();
    bool isRunning() const { return !tickets_.empty(); }
    /// Without those that were cancelled.
    const std::vector<Result>& results() const { return results_; }
    std::size_t pointCount() const { return pointCount_; }

signals:
    /// It has started, gained a point or ended.
    void changed();

private:
    Runner& runner_;
    std::set<int> tickets_;
    std::vector<Result> results_;
    std::size_t pointCount_ = 0;
};

} // namespace speedlab
