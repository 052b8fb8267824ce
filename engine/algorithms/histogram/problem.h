#pragma once

#include "problem/algorithm.h"

namespace speedlab {

/// Counts the pixels at each level of red, of green and of blue.
class HistogramProblem : public Problem {
public:
    static constexpr std::size_t levels = 256;
    static constexpr std::size_t channels = 3;
    static constexpr std::size_t bins = levels * channels;

    explicit HistogramProblem(const Task& task);

    Data subject() const override { return image; }
    void poison() override;
    Verdict check() override;
    std::vector<Answer> answers() const override { return {{"counts", counts}}; }

    Image image;
    /// In u32: a row for each level, and a column for each channel.
    Matrix counts{levels, channels, Precision::U32};
};

} // namespace speedlab
