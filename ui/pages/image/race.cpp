#include "ui/pages/image/race.h"

#include <algorithm>

namespace speedlab {

Race::Race(Runner& runner) : job_(runner) {
    connect(&job_, &LiveJob::finished, this, [this](const Plan&, const Point& point) { note(point); });
}

void Race::start(const Plan& plan) {
    job_.cancel();
    plan_ = plan;
    lanes_.clear();
    for (const Series& series : plan.series) {
        lanes_.push_back({series});
    }
    takeTurn();
    emit changed();
}

void Race::stop() {
    job_.cancel();
    running_ = false;
    emit changed();
}

int Race::placeOf(const Lane& lane) const {
    const auto isAhead = [&lane](const Lane& other) {
        return other.hasFinished() && other.seconds < lane.seconds;
    };
    return 1 + static_cast<int>(std::ranges::count_if(lanes_, isAhead));
}

void Race::takeTurn() {
    const auto isDone = [](const Lane& lane) { return lane.hasFinished() || !lane.trouble.empty(); };
    const auto next = std::ranges::min_element(
        lanes_, {}, [&isDone](const Lane& lane) { return std::pair(isDone(lane), lane.seconds); });
    running_ = next != lanes_.end() && !isDone(*next);
    if (!running_) {
        return;
    }
    turn_ = next - lanes_.begin();
    Plan frame = plan_;
    frame.series = {next->series};
    frame.timing = Timing::Frame;
    if (Values& settings = frame.cases.front().task.settings; settings.contains("angle")) {
        settings["angle"] = 360.0 * (next->frames + 1) / framesInRace;
    }
    job_.request(frame);
}

void Race::note(const Point& point) {
    Lane& lane = lanes_[turn_];
    if (point.result.isOk()) {
        ++lane.frames;
        lane.seconds += *point.result.totalSeconds;
        emit frameDone(turn_, std::get<Image>(point.answers.front().data));
    } else {
        lane.trouble = troubleOf(point.result);
    }
    takeTurn();
    emit changed();
}

} // namespace speedlab

#include "moc_race.cpp"
