#pragma once

#include "algorithms/common/factors/bidiag_problem.h"
#include "core/base/stopwatch.h"
#include "worker/backend.h"

namespace speedlab {

/// Takes a run through all its steps, and returns the time of the last of its executions.
inline double secondsOfSilentRun(Run& run, int executions = 1) {
    Progress silent = Progress::silent();
    run.poison();
    run.upload();
    double seconds = 0;
    for (int done = 0; done < executions; ++done) {
        run.restore();
        seconds = secondsOf([&] { run.execute(silent); });
    }
    run.download();
    run.deliver();
    return seconds;
}

/// A run of bidiag or svd that supplies its problem's witness, by an untimed run of the same variant with
/// vectors.
template <typename RunType, typename Context>
class Witnessed : public RunType {
public:
    /// The witness's run does not get `more`.
    template <typename... More>
    Witnessed(Context& context, FactorProblem& problem, const More&... more)
        : RunType(context, problem, more...), context_(context), witnessed_(problem) {}

    void deliver() override {
        RunType::deliver();
        if (std::exchange(supplied_, true) || !witnessed_.needsWitness()) {
            return;
        }
        BidiagProblem witness(witnessed_.a, true);
        witness.poison();
        secondsOfSilentRun(*std::make_unique<RunType>(context_, witness));
        witnessed_.takeWitness(witness);
    }

private:
    std::remove_const_t<Context> context_;
    FactorProblem& witnessed_;
    bool supplied_ = false;
};

/// A Variant's `create`, for a run whose constructor takes the context and any FactorProblem.
template <typename RunType>
auto witnessedRunOf() {
    return []<typename Context>(Context& context, Problem& problem) -> std::unique_ptr<Run> {
        return std::make_unique<Witnessed<RunType, Context>>(context, dynamic_cast<FactorProblem&>(problem));
    };
}

} // namespace speedlab
