#pragma once

#include "problem/algorithm.h"

namespace speedlab {

/// Calls `body` with a zero of the keys' type, as withType() does.
template <typename Body>
decltype(auto) withKeyType(Precision precision, const Body& body) {
    return precision == Precision::U32 ? body(std::uint32_t{}) : body(float{});
}

/// A vector in rising order. -0 and 0 are equal, so either may come first.
class SortProblem : public Problem {
public:
    explicit SortProblem(const Task& task);

    Data subject() const override { return Matrix({keys.size(), 1}, keys); }
    void poison() override;
    Verdict check() override;
    std::vector<Answer> answers() const override { return {{"sorted", Matrix({sorted.size(), 1}, sorted)}}; }

    Numbers keys;
    Numbers sorted;

private:
    std::uint64_t fingerprint_;
};

} // namespace speedlab
