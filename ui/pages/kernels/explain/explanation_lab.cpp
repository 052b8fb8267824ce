#include "ui/pages/kernels/explain/explanation_lab.h"

#include "explanation/explanation_plan.h"

#include <algorithm>

namespace speedlab {

ExplanationLab::ExplanationLab(Runner& runner) : runner_(runner) {
    connect(&runner, &Runner::explained, this, [this](int ticket, const Explanation& explanation) {
        if (ticket == ticket_) {
            note(explanation);
        }
    });
    connect(&runner, &Runner::finished, this, [this](int ticket) {
        if (ticket == ticket_) {
            conclude();
        }
    });
}

void ExplanationLab::explain(const Setup& setup, const std::string& variant, const std::string& label,
                             const std::string& against) {
    plan_ = makeExplanationPlan(setup, variant, runner_.inventory());
    label_ = label;
    against_ = against;
    isContrasting_ = false;
    contrastPlan_.reset();
    if (!against.empty() && std::ranges::count(kept(), against, &CountedKernel::label) == 0) {
        contrastPlan_ = makeContrastPlan(plan_, against, runner_.inventory());
    }
    ticket_ = runner_.submit(plan_);
}

void ExplanationLab::stop() {
    contrastPlan_.reset();
    runner_.stop(ticket_);
}

std::vector<CountedKernel>& ExplanationLab::kept() {
    return counted_[plan_.traffic->algorithm + " " + toText(plan_.traffic->size)];
}

void ExplanationLab::note(const Explanation& explanation) {
    const std::string label = isContrasting_ ? against_ : label_;
    if (explanation.counts) {
        std::erase_if(kept(), [&label](const CountedKernel& old) { return old.label == label; });
        kept().push_back({label, *explanation.counts});
    } else {
        contrastPlan_.reset();
    }
    if (!isContrasting_) {
        emit explained(explanation, label);
    }
    std::vector<CountedKernel> others = kept();
    std::erase_if(others, [this](const CountedKernel& other) { return other.label == label_; });
    emit othersChanged(others, against_);
}

void ExplanationLab::conclude() {
    if (const std::optional<ExplanationPlan> next = std::exchange(contrastPlan_, std::nullopt)) {
        isContrasting_ = true;
        ticket_ = runner_.submit(*next);
        return;
    }
    ticket_ = 0;
    emit finished();
}

} // namespace speedlab

#include "moc_explanation_lab.cpp"
