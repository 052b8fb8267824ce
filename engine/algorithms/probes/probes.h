#pragma once

#include "problem/algorithm.h"

/// Small jobs that measure a device itself. They are timed and checked like algorithms, but are not in the
/// catalogue.
namespace speedlab {

/// A problem whose right answer is known element by element, and is exact.
class ProbeProblem : public Problem {
public:
    Data subject() const override { return out; }
    void poison() override;
    Verdict check() override;
    std::vector<Answer> answers() const override { return {}; }

    Matrix out;

protected:
    virtual double expected(std::size_t index) const = 0;
};

/// out[i] is the code of the greeting's letter i.
class GreetingProblem : public ProbeProblem {
public:
    static constexpr std::string_view greeting = "Hello, World!";

    explicit GreetingProblem(const Task& task);
    Verdict check() override;

private:
    double expected(std::size_t index) const override { return greeting[index]; }
};

/// For each of LANES: x = i mod 1024, then STEPS times x ← 1 · x + 1, with ones that the compiler cannot see.
class ArithmeticProblem : public ProbeProblem {
public:
    explicit ArithmeticProblem(const Task& task);

    std::size_t steps;

private:
    double expected(std::size_t index) const override { return static_cast<double>(index % 1024 + steps); }
};

/// Each of BLOCKS blocks of the answer is the sum of READS successive blocks of the input: with one, a copy.
class StreamProblem : public ProbeProblem {
public:
    static constexpr std::size_t blockLength = 1024;

    explicit StreamProblem(const Task& task);

    std::size_t reads;
    Matrix in;

private:
    double expected(std::size_t index) const override;
};

} // namespace speedlab
