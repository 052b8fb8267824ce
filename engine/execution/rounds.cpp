#include "execution/rounds.h"

#include "core/base/lists.h"
#include "core/base/statistics.h"
#include "problem/catalogue.h"

namespace speedlab {
namespace {

/// A shorter budget asks for a quick look.
constexpr double leastRevisitedBudgetSeconds = 0.5;

/// Each round gives as many of its order statistics, evenly spaced, as the longest has samples.
Quartiles quartilesOver(const std::vector<Point>& rounds) {
    std::size_t most = 0;
    for (const Point& round : rounds) {
        most = std::max(most, round.result.sampleSeconds.size());
    }
    std::vector<double> weighted;
    for (const Point& round : rounds) {
        std::vector<double> samples = round.result.sampleSeconds;
        std::ranges::sort(samples);
        for (std::size_t place = 0; place < most; ++place) {
            weighted.push_back(samples[(2 * place + 1) * samples.size() / (2 * most)]);
        }
    }
    return quartilesOf(weighted);
}

} // namespace

Point pooled(std::vector<Point> rounds, const char* countKey) {
    if (rounds.size() > 1 && rounds.back().result.status == Status::Cancelled) {
        rounds.pop_back();
    }
    if (rounds.size() == 1 || !rounds.back().result.isOk()) {
        return rounds.back();
    }
    std::vector<double> samples;
    for (const Point& one : rounds) {
        std::ranges::copy(one.result.sampleSeconds, std::back_inserter(samples));
    }
    const Point first = rounds.front();
    sortBy(rounds, [](const Point& one) { return one.result.computeSeconds; });
    Point point = rounds[(rounds.size() - 1) / 2];
    Result& result = point.result;
    const Quartiles all = quartilesOver(rounds);
    result.computeQ1Seconds = std::min(all.lower, *result.computeSeconds);
    result.computeQ3Seconds = std::max(all.upper, *result.computeSeconds);
    result.sampleSeconds = samples;
    for (const auto phase : {&Result::buildSeconds, &Result::setupSeconds, &Result::uploadSeconds,
                             &Result::downloadSeconds, &Result::deviceSeconds}) {
        result.*phase = first.result.*phase;
    }
    result.totalSeconds = *result.uploadSeconds + *result.computeSeconds + *result.downloadSeconds;
    result.parameters.insert(first.result.parameters.begin(), first.result.parameters.end());
    result.parameters[countKey] = static_cast<std::int64_t>(rounds.size());
    point.inputPicture = first.inputPicture;
    point.inputRange = first.inputRange;
    return point;
}

bool deservesRevisits(const Plan& plan, const Task& task, const Result& first) {
    if (!first.isOk() || plan.timing != Timing::Sampled || plan.rounds > 1 || plan.guarded ||
        task.definition || plan.countedCase || plan.budgetSeconds < leastRevisitedBudgetSeconds) {
        return false;
    }
    // A visit makes the input and checks the answer again, at about these rates.
    const Work work = algorithmOf(task).estimate(task);
    const double overheadSeconds = work.footprint / 5e8 + work.flops / 1e10;
    return *first.computeSeconds <= plan.budgetSeconds / 2 && overheadSeconds <= 2 * plan.budgetSeconds;
}

Plan revisitOf(const Plan& plan, std::size_t caseIndex) {
    return {.series = {},
            .cases = {plan.cases[caseIndex]},
            .baseline = plan.baseline,
            .timing = Timing::Resampled,
            .budgetSeconds = plan.budgetSeconds / 2,
            .timeoutSeconds = plan.timeoutSeconds,
            .swept = plan.swept};
}

} // namespace speedlab
