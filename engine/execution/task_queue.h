#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <stop_token>

namespace speedlab {

/// Hands tasks from one thread to another, in order. Qt's event queue could, but its locks are invisible to
/// ThreadSanitizer, which then cannot tell a real race from a false one.
class TaskQueue {
public:
    using Task = std::function<void()>;

    void push(Task task) {
        const std::scoped_lock lock(guard_);
        tasks_.push_back(std::move(task));
        filled_.notify_one();
    }

    /// Empty if there is none.
    Task take() {
        const std::scoped_lock lock(guard_);
        if (tasks_.empty()) {
            return {};
        }
        Task task = std::move(tasks_.front());
        tasks_.pop_front();
        return task;
    }

    /// Returns whether there is a task, and no stop.
    bool wait(const std::stop_token& stop) {
        std::unique_lock lock(guard_);
        return filled_.wait(lock, stop, [this] { return !tasks_.empty(); }) && !stop.stop_requested();
    }

private:
    std::mutex guard_;
    std::condition_variable_any filled_;
    std::deque<Task> tasks_;
};

} // namespace speedlab
