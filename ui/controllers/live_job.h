#pragma once

#include "execution/runner.h"

#include <QPointer>

#include <optional>

namespace speedlab {

/// "wrong: the pixel at …", for a point that is not ok.
inline std::string troubleOf(const Result& result) {
    return toText(result.status) + ": " + result.message;
}

/// Runs one-point plans for a view that follows the user's hand. One is in flight at a time, and of those
/// asked for meanwhile only the newest runs.
class LiveJob : public QObject {
    Q_OBJECT

public:
    explicit LiveJob(Runner& runner, QObject* parent = nullptr);
    ~LiveJob() override;

    void request(Plan plan);
    /// Drops what waits, and stops what is under way without reporting it.
    void cancel();
    bool isIdle() const { return ticket_ == 0; }

signals:
    void finished(const speedlab::Plan& plan, const speedlab::Point& point);

private:
    void submitWaiting();
    void conclude(int ticket);

    QPointer<Runner> runner_;
    int ticket_ = 0;
    Plan running_;
    std::optional<Plan> waiting_;
    std::optional<Point> point_;
    bool cancelled_ = false;
};

} // namespace speedlab
