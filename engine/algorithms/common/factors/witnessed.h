#pragma once

#include "algorithms/common/factors/bidiag_problem.h"
#include "worker/backend.h"

namespace speedlab {

/// A run of bidiag or svd that supplies its problem's witness, by an untimed run of the same variant with
/// vectors.
template <typename RunType, typename Context>
class Witnessed : public RunType {
public:
    Witnessed(Context& context, FactorProblem& problem)
        : RunType(context, problem), context_(context), witnessed_(problem) {}

    void deliver() override {
        RunType::deliver();
        if (std::exchange(supplied_, true) || !witnessed_.needsWitness()) {
            return;
        }
        BidiagProblem witness(witnessed_.a, true);
        witness.poison();
        {
            const std::atomic<bool> cancelled = false;
            Progress silent([](const ProgressReport&) {}, cancelled);
            const std::unique_ptr<Run> run = std::make_unique<RunType>(context_, witness);
            run->poison();
            run->upload();
            run->restore();
            run->execute(silent);
            run->download();
            run->deliver();
        }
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
