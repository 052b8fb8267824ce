#include "helper/references.h"

#include "core/base/text.h"

#include <algorithm>
#include <deque>
#include <fmt/format.h>
#include <mutex>

namespace speedlab {
namespace {

/// A search or a class asks for the same few cases again and again.
class RememberedAnswers {
public:
    std::vector<Data> find(const Task& task) {
        const std::scoped_lock lock(guard_);
        const auto found = std::ranges::find_if(tasks_, [&task](const Task& known) {
            return known.definition == task.definition && known.size == task.size &&
                   known.settings == task.settings && known.seed == task.seed &&
                   inputSumsOf(known) == inputSumsOf(task);
        });
        return found == tasks_.end() ? std::vector<Data>{} : found->expected;
    }

    void keep(Task task) {
        constexpr std::size_t mostTasks = 32;
        constexpr std::size_t mostElements = std::size_t{1} << 25;
        for (Input& input : task.inputs) {
            if (input.sha256.empty()) {
                return;
            }
            input.data = {};
        }
        const std::scoped_lock lock(guard_);
        tasks_.push_front(std::move(task));
        while (tasks_.size() > mostTasks || (tasks_.size() > 1 && elements() > mostElements)) {
            tasks_.pop_back();
        }
    }

private:
    std::size_t elements() const {
        std::size_t count = 0;
        for (const Task& task : tasks_) {
            for (const Data& answer : task.expected) {
                count += shapeOf(answer).rows * shapeOf(answer).columns;
            }
        }
        return count;
    }

    std::mutex guard_;
    std::deque<Task> tasks_;
};

} // namespace

std::optional<Point> addExpected(Task& task, const std::function<Point(const Job&)>& run) {
    static RememberedAnswers remembered;
    if (!task.definition || !task.expected.empty()) {
        return std::nullopt;
    }
    task.expected = remembered.find(task);
    if (!task.expected.empty()) {
        return std::nullopt;
    }
    const Point point = run({.task = task,
                             .device = "",
                             .variant = roles.nameOf(Role::Reference),
                             .timing = Timing::Untimed,
                             .wantsAnswers = true,
                             .guarded = true});
    const Result& result = point.result;
    if (result.isOk()) {
        for (const Answer& answer : point.answers) {
            task.expected.push_back(answer.data);
        }
        remembered.keep(task);
        return std::nullopt;
    }
    Point failure;
    const bool isAtFault = result.status != Status::Cancelled && result.status != Status::Skipped;
    failure.inputRefused = isAtFault;
    failure.result.status = isAtFault ? Status::Failed : result.status;
    failure.result.message = point.inputRefused || result.status == Status::Cancelled ? result.message
                             : isAtFault ? fmt::format("the problem's reference is at fault ({}): {}",
                                                       toText(result.status), result.message)
                                         : "the problem's reference cannot run: " + result.message;
    return failure;
}

} // namespace speedlab
