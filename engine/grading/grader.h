#pragma once

#include "execution/runner.h"
#include "grading/marks.h"

namespace speedlab {

/// What a class is marked on.
struct Assignment {
    /// Its algorithm, and optionally its sizes, precision and settings. By default it times one moderate
    /// size.
    Setup setup{.algorithm = "", .budgetSeconds = 0.3, .timeoutSeconds = 10};
    /// Each has a default: `naive` or a problem's first variant, the best OpenCL device, and a fresh seed.
    std::string variant{};
    std::string device{};
    std::optional<std::uint64_t> seed{};
};

/// Marks submissions one after another, each in confined helpers of its own. No call blocks.
class Grader : public QObject {
    Q_OBJECT

public:
    /// Starts at once, with the stock variant. Throws an InputError for a wrong assignment or path.
    Grader(Runner& runner, const Assignment& assignment, const std::vector<std::string>& paths);
    ~Grader() override;

    void stop();
    bool isRunning() const { return isRunning_; }
    const MarkSheet& sheet() const { return sheet_; }
    /// Why nothing could be marked, such as a reference that fails; empty otherwise.
    const std::string& refusal() const { return refusal_; }

signals:
    void judged(std::size_t index);
    void finished();

private:
    void runStock();
    void conclude();
    void concludeStock();
    void judge(Mark& mark) const;
    bool searchForFaults();
    void startNext();
    Plan planFor(Mark& mark) const;

    Runner& runner_;
    Setup setup_;
    MarkSheet sheet_;
    /// Of the submission under way; empty while the stock variant runs.
    std::optional<std::size_t> current_;
    /// Its plan, that plan's points, and then what Oclgrind has found.
    Plan plan_;
    std::vector<Point> points_;
    std::optional<Explanation> explanation_;
    std::string refusal_;
    int ticket_ = 0;
    bool isRunning_ = true;
    bool isStopped_ = false;
};

} // namespace speedlab
