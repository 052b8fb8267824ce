#pragma once

#include "ui/controllers/live_job.h"

namespace speedlab {

/// Series spin an image once round, or convolve it again and again. Only one works at a time, so each has a
/// clock of its own that counts its uploads, kernels and downloads, and the next frame goes to the one whose
/// clock is furthest behind.
class Race : public QObject {
    Q_OBJECT

public:
    static constexpr int framesInRace = 60;

    struct Lane {
        Series series;
        int frames = 0;
        double seconds = 0;
        /// Why it dropped out; empty while it has not.
        std::string trouble{};

        bool hasFinished() const { return frames == framesInRace; }
    };

    explicit Race(Runner& runner);

    /// The plan has a series for each lane, and one case.
    void start(const Plan& plan);
    void stop();
    bool isRunning() const { return running_; }
    const std::vector<Lane>& lanes() const { return lanes_; }
    /// From 1, among the lanes that have finished.
    int placeOf(const Lane& lane) const;

signals:
    void frameDone(std::size_t lane, const speedlab::Image& picture);
    void changed();

private:
    void takeTurn();
    void note(const Point& point);

    LiveJob job_;
    Plan plan_;
    std::vector<Lane> lanes_;
    std::size_t turn_ = 0;
    bool running_ = false;
};

} // namespace speedlab
