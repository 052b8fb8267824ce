#pragma once

#include "algorithms/convolve/mask.h"
#include "problem/algorithm.h"

namespace speedlab {

/// Lays the mask over each pixel. Red, green and blue are filtered alike, rounded to nearest and saturated.
/// Alpha is copied, and beyond the border the border's pixel is repeated.
class ConvolveProblem : public Problem {
public:
    explicit ConvolveProblem(const Task& task);

    Data subject() const override { return source; }
    void poison() override;
    Verdict check() override;
    Verdict spotCheck() override;
    std::vector<Answer> answers() const override { return {{"image", filtered}}; }

    /// For a library that filters alpha too, or leaves it unwritten.
    void copyAlpha() const;

    Image source;
    FilterMask mask;
    Image filtered;
    /// How often a variant rounds down on the way to a level, in place of rounding to nearest once. It sets
    /// this each time that it delivers an answer; poison() resets it.
    int truncations = 0;

private:
    /// Checks `count` pixels of a row, and gives the index of the worst.
    Worst worstIn(std::size_t first, std::size_t count) const;
    Verdict verdictOn(const Worst& worst) const;
};

} // namespace speedlab
