#pragma once

#include "ui/controllers/workbench.h"

#include <utility>

namespace speedlab {

/// As LiveJob, for preparing pictures on another thread: one piece of work at a time, and then the newest.
class LiveWork : public QObject {
public:
    explicit LiveWork(Workbench& workbench) : workbench_(workbench) {}

    /// Calls `done` on this thread with what `work` returns. If that throws, the workbench warns instead.
    template <typename Work, typename Done>
    void request(const Work& work, const Done& done) {
        waiting_ = [this, work, done] {
            const auto made = std::make_shared<std::optional<decltype(work())>>();
            workbench_.inBackground(
                this,
                [&workbench = workbench_, made, work] { workbench.attempt([&] { made->emplace(work()); }); },
                [this, made, done] {
                    startWaiting();
                    if (*made) {
                        done(**made);
                    }
                });
        };
        if (!busy_) {
            startWaiting();
        }
    }

private:
    void startWaiting() {
        busy_ = waiting_ != nullptr;
        if (busy_) {
            std::exchange(waiting_, nullptr)();
        }
    }

    Workbench& workbench_;
    std::function<void()> waiting_;
    bool busy_ = false;
};

} // namespace speedlab
