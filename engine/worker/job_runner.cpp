#include "worker/job_runner.h"

#include "core/base/text.h"
#include "core/system/machine.h"
#include "problem/catalogue.h"
#include "problem/picture.h"
#include "worker/measure.h"

namespace speedlab {
namespace {

/// Equal for tasks that make the same problem; empty if that cannot be told.
std::string keyOf(const Task& task) {
    if (task.definition || std::ranges::count(task.inputs, "", &Input::sha256) != 0) {
        return {};
    }
    std::string key = fmt::format("{} {} {} {} {}", task.algorithm, toText(task.size), toText(task.precision),
                                  task.seed, inputSumsOf(task));
    for (const auto& [name, value] : task.settings) {
        key += fmt::format(" {}={}", name, toText(value));
    }
    return key;
}

void requireMemory(const Work& work) {
    static const auto available = static_cast<double>(machine::memoryBytes());
    // Variants make working copies, such as packed operands.
    if (const double needed = 2 * work.footprint; needed > available) {
        throw Unsupported("too large for the machine's memory: the data takes {}, or {} with working copies, "
                          "and there is {}",
                          formatBytes(work.footprint), formatBytes(needed), formatBytes(available));
    }
}

} // namespace

Point JobRunner::attempt(const Job& job, Progress& progress) {
    const Algorithm& algorithm = algorithmOf(job.task);
    const Work work = algorithm.estimate(job.task);
    requireMemory(work);
    progress.announce("opening the device", 0);
    // A driver loads its compiler now.
    progress.allowCompiling(stockCompileSeconds);
    backend_.admit(job, work);

    if (const std::string key = keyOf(job.task); !problem_ || key.empty() || key != problemKey_) {
        progress.announce("generating", harnessSeconds(work));
        release();
        problem_ = algorithm.create(job.task);
        problemKey_ = key;
    }
    Point point{measure(job, work, *problem_, [&] { return backend_.prepare(job, *problem_); }, progress)};
    if (const std::string cause = backend_.causeOfWrongAnswers();
        point.result.status == Status::Wrong && !cause.empty()) {
        point.result.message += ". Note that " + cause;
    }
    if (const std::uint64_t cache =
            job.measuredCacheBytes != 0 ? job.measuredCacheBytes : backend_.cacheBytes();
        cache > 0) {
        point.result.fitsCache = problem_->workDone().value_or(work).footprint <= static_cast<double>(cache);
    }
    point.kernels = backend_.launchedKernels();
    if (point.result.status == Status::Wrong && job.kernel) {
        progress.announce("checking", harnessSeconds(work));
        if (std::vector<Answer> answers = problem_->answers(); !answers.empty()) {
            point.wrongAnswer = std::move(answers.front().data);
        }
    }
    if (point.result.isOk() && job.wantsAnswers) {
        progress.announce("checking", harnessSeconds(work));
        point.answers = problem_->answers();
    }
    if (point.result.isOk() && job.wantsPicture) {
        const Data subject = problem_->subject();
        point.inputPicture = pictureOf(subject);
        point.inputRange = heatRangeOf(subject);
    }
    return point;
}

Point JobRunner::run(const Job& job, Progress& progress) {
    Point point;
    const auto end = [&point](Status status, const char* message) {
        point.result.status = status;
        point.result.message = message;
    };
    try {
        try {
            return attempt(job, progress);
        } catch (...) {
            backend_.explainFailure();
            throw;
        }
    } catch (const Cancelled& stop) {
        end(Status::Cancelled, stop.what());
    } catch (const Unsupported& reason) {
        // The next variant may well take the same input.
        end(Status::Skipped, reason.what());
        return point;
    } catch (const TooLarge& reason) {
        end(Status::Skipped, reason.what());
    } catch (const InputError& error) {
        end(Status::Failed, error.what());
        point.inputRefused = true;
    } catch (const std::bad_alloc&) {
        end(Status::Skipped, "too large: the machine ran out of memory");
    } catch (const std::exception& error) {
        end(Status::Failed, error.what());
    }
    release();
    return point;
}

} // namespace speedlab
