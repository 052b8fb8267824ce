#pragma once

#include "execution/suite_runner.h"
#include "ui/controllers/workbench.h"

namespace speedlab {

/// A suite, or the form's own run, in the window: its messages go to the banner, and its points into one
/// entry of the history as they come.
class Programme : public SuiteRunner {
    Q_OBJECT

public:
    Programme(Workbench& workbench, const std::vector<Setup>& setups);
    Programme(Workbench& workbench, const Suite& suite);
    /// Keeps the points that have finished.
    ~Programme() override;

    /// Empty until a point has finished.
    const QString& historyId() const { return historyId_; }

signals:
    void stepProgressed(std::size_t step, bool hasNewPoints);

private:
    void follow();
    void record();

    Workbench& workbench_;
    QString title_;
    QString historyId_;
};

} // namespace speedlab
