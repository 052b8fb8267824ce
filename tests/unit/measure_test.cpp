#include "worker/measure.h"

#include "core/base/errors.h"
#include "core/base/statistics.h"
#include "support/testing.h"

#include <thread>

using namespace speedlab;

namespace {

/// Its answer is right if a run has written 1 since the last poisoning.
class FlagProblem : public Problem {
public:
    Data subject() const override { return Matrix(1, 1); }
    void poison() override { answer = -1; }
    Verdict check() override {
        ++checks;
        return Verdict::bounded(std::abs(answer - 1), 0, "the flag");
    }
    std::vector<Answer> answers() const override { return {}; }

    double answer = 1;
    int checks = 0;
};

class ScriptedRun : public Run {
public:
    explicit ScriptedRun(std::function<void(int)> step) : step_(std::move(step)) {}
    void execute(Progress& progress) override {
        step_(executions_++);
        progress();
    }

private:
    std::function<void(int)> step_;
    int executions_ = 0;
};

struct Trial {
    Result take(const std::function<void(int)>& step) {
        Progress progress([](const ProgressReport&) {}, cancelled);
        return measure(
            job, {1e6, 2e6, 2e6, 1e6}, problem, [&] { return std::make_unique<ScriptedRun>(step); },
            progress);
    }

    Job job{.task = {}, .device = "", .variant = "", .budgetSeconds = 0.5};
    FlagProblem problem;
    std::atomic<bool> cancelled = false;
};

} // namespace

class MeasureTest : public QObject {
    Q_OBJECT

private slots:
    void quartilesInterpolate() {
        const Quartiles quartiles = quartilesOf({4, 1, 3, 2});
        QCOMPARE(quartiles.lower, 1.75);
        QCOMPARE(quartiles.median, 2.5);
        QCOMPARE(quartiles.upper, 3.25);
    }

    void steadinessNeedsFiveCloseSamples() {
        QVERIFY(!isSteady({1, 1, 1, 1}));
        QVERIFY(isSteady({1, 1.01, 1, 0.99, 5}));
        QVERIFY(!isSteady({1, 1.2, 1.4, 0.8, 0.6}));
    }

    void aSampledPointIsCheckedTwiceAndSummarised() {
        Trial trial;
        int executions = 0;
        const Result result = trial.take([&](int done) {
            trial.problem.answer = 1;
            executions = done + 1;
        });
        QCOMPARE(result.status, Status::Ok);
        QCOMPARE(trial.problem.checks, 2);
        QCOMPARE(*result.computeSeconds, quartilesOf(result.sampleSeconds).median);
        QCOMPARE(*result.gbytesPerSecond, 2 * *result.gflops);
        QVERIFY2(std::cmp_greater(executions, 2 * result.sampleSeconds.size()), "short work is batched");
    }

    void aLaterTurnIsSampledAndThenChecked() {
        Trial trial;
        trial.job.timing = Timing::Resampled;
        const Result result = trial.take([&](int done) { trial.problem.answer = done == 0 ? 1 : 2; });
        QCOMPARE(result.status, Status::Wrong);
        QCOMPARE(trial.problem.checks, 1);
        QVERIFY(result.sampleSeconds.size() > 1);
    }

    void aRunThatWritesNothingIsWrong() {
        const Result result = Trial().take([](int) {});
        QCOMPARE(result.status, Status::Wrong);
        QVERIFY(!result.gflops.has_value());
    }

    void aRunThatWorksOnlyOnceIsWrong() {
        Trial trial;
        const Result result =
            trial.take([&](int done) { trial.problem.answer = done == 0 ? 1 : trial.problem.answer; });
        QCOMPARE(result.status, Status::Wrong);
    }

    void aRunLongerThanTheBudgetIsTheOnlyOne() {
        Trial trial;
        trial.job.budgetSeconds = 0.005;
        int executions = 0;
        const Result result = trial.take([&](int) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
            trial.problem.answer = ++executions;
        });
        QCOMPARE(result.status, Status::Ok);
        QCOMPARE(result.sampleSeconds.size(), 1);
    }

    void progressCancels() {
        Trial trial;
        QVERIFY_THROWS_EXCEPTION(Cancelled, trial.take([&](int) { trial.cancelled = true; }));
    }
};

QTEST_GUILESS_MAIN(MeasureTest)
#include "measure_test.moc"
