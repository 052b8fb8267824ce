#pragma once

#include "problem/catalogue.h"

#include <QRegularExpression>
#include <algorithm>

namespace speedlab {

/// For the tests that an algorithm's check can fail.

inline Task taskOf(const char* algorithm, std::vector<std::uint64_t> extents, Values settings = {}) {
    Task task{algorithm, {std::move(extents)}, Precision::F32, std::move(settings)};
    algorithmNamed(algorithm).complete(task);
    return task;
}

/// The damage that the check of a rightly solved problem lets pass or does not explain; empty if none.
template <typename T>
QString overlooked(Problem& problem, std::span<T> answer, T poison) {
    if (const Verdict verdict = problem.check(); verdict.status != Status::Ok) {
        return "the right answer is refused: " + QString::fromStdString(verdict.message);
    }
    const std::vector<T> right(answer.begin(), answer.end());
    const std::map<QString, std::function<void()>> damages{
        {"zeros", [&] { std::ranges::fill(answer, T{0}); }},
        {"an unwritten end", [&] { answer.back() = poison; }},
        {"an unwritten start", [&] { answer.front() = poison; }},
        {"one wrong element", [&] {
             T& largest = *std::ranges::max_element(answer);
             largest = static_cast<T>(largest * 0.98);
         }}};
    QString passed;
    for (const auto& [name, damage] : damages) {
        damage();
        const Verdict verdict = problem.check();
        const bool explained =
            QString::fromStdString(verdict.message).contains(QRegularExpression(": expected .+, got ."));
        passed += verdict.status == Status::Wrong && explained ? "" : name + "; ";
        std::ranges::copy(right, answer.begin());
    }
    return passed;
}

} // namespace speedlab
