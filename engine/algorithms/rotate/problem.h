#pragma once

#include "algorithms/rotate/rotation.h"
#include "problem/algorithm.h"

namespace speedlab {

/// How a library or a texture unit is documented to filter, where that differs from our definition.
struct FilterModel {
    /// Positions are rounded to multiples of this; 0 for not at all.
    double positionStep = 0;
    /// How far, in pixels, a position may be off before that rounding.
    double positionSlack = 0;
    /// The cubic's slope at distance 1; Catmull-Rom has −½.
    double cubicSlope = -0.5;
    /// False if it blends with the fill in a way of its own: there a pixel need only have been written.
    bool blendsEdge = true;
    /// The product of the two bilinear fractions is rounded to a multiple of this; 0 for not at all.
    double weightStep = 0;
};

class RotateProblem : public Problem {
public:
    explicit RotateProblem(const Task& task);

    Data subject() const override { return source; }
    void poison() override;
    Verdict check() override { return checkEvery(1); }
    Verdict spotCheck() override;
    std::vector<Answer> answers() const override { return {{"image", rotated}}; }

    /// For a variant that filters without premultiplying alpha. Throws Unsupported if the source is
    /// translucent.
    void requireOpaque(const char* filterer) const;

    Image source;
    Rotation rotation;
    Image rotated;
    /// Set by a variant that filters in its own way, each time it delivers an answer; poison() resets it.
    FilterModel filterModel;

private:
    Verdict checkEvery(std::size_t stride) const;
};

} // namespace speedlab
