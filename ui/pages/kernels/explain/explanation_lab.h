#pragma once

#include "execution/runner.h"
#include "ui/pages/kernels/explain/explanation_panel.h"

namespace speedlab {

/// Explains a kernel, then counts a stock one to compare it with, and keeps the counts of all, by algorithm.
class ExplanationLab : public QObject {
    Q_OBJECT

public:
    explicit ExplanationLab(Runner& runner);

    /// `against` is a stock variant, or empty. It is counted only if it has not been at that size. Throws
    /// InputError.
    void explain(const Setup& setup, const std::string& variant, const std::string& label,
                 const std::string& against);
    void stop();
    bool isRunning() const { return ticket_ != 0; }

signals:
    void explained(const speedlab::Explanation& explanation, const std::string& label);
    /// The other kernels that were counted at the size of the last one.
    void othersChanged(const std::vector<speedlab::CountedKernel>& others, const std::string& preferred);
    void finished();

private:
    std::vector<CountedKernel>& kept();
    void note(const Explanation& explanation);
    void conclude();

    Runner& runner_;
    /// By algorithm and size.
    std::map<std::string, std::vector<CountedKernel>> counted_;
    ExplanationPlan plan_;
    std::string label_;
    std::string against_;
    /// What is still to follow.
    std::optional<ExplanationPlan> contrastPlan_;
    bool isContrasting_ = false;
    int ticket_ = 0;
};

} // namespace speedlab
