#include "algorithms/common/addition/add_problem.h"
#include "algorithms/dot/problem.h"
#include "algorithms/nmf/iteration.h"
#include "algorithms/norm/problem.h"
#include "algorithms/transpose/problem.h"
#include "support/checks.h"
#include "support/testing.h"

#include <algorithm>
#include <limits>

using namespace speedlab;

namespace {

constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();

/// The iteration in plain f32 loops.
class PlainNmf : public NmfOperations {
public:
    explicit PlainNmf(NmfProblem& problem) : problem_(problem) {}

private:
    float* array(NmfArray name) const { return arrays_[static_cast<std::size_t>(name)].as<float>().data(); }

    void start() override {
        std::ranges::copy(problem_.startW.values.as<float>(), array(NmfArray::W));
        std::ranges::copy(problem_.startH.values.as<float>(), array(NmfArray::H));
    }

    void multiply(const NmfProduct& product) override {
        const float* left = array(product.left);
        const float* right = array(product.right);
        for (std::size_t element = 0; element < product.m * product.n; ++element) {
            const std::size_t i = element / product.n;
            const std::size_t j = element % product.n;
            float sum = 0;
            for (std::size_t p = 0; p < product.k; ++p) {
                sum += left[product.transposesLeft() ? p * product.m + i : i * product.k + p] *
                       right[product.transposesRight() ? j * product.k + p : p * product.n + j];
            }
            array(product.result)[element] = sum;
        }
    }

    void update(NmfArray factor, std::size_t count, std::optional<std::size_t> step) override {
        double explained = 0;
        for (std::size_t i = 0; i < count; ++i) {
            float& element = array(factor)[i];
            explained +=
                nmfExplained(element, array(NmfArray::Numerator)[i], array(NmfArray::Denominator)[i]);
            element = nmfUpdated(element, array(NmfArray::Numerator)[i], array(NmfArray::Denominator)[i]);
        }
        if (step) {
            problem_.explained.as<float>()[*step] = static_cast<float>(explained);
        }
    }

    NmfProblem& problem_;
    std::vector<Numbers> arrays_{problem_.a.values,
                                 problem_.w.values,
                                 problem_.h.values,
                                 Numbers(Precision::F32, problem_.rank* problem_.rank),
                                 Numbers(Precision::F32, nmfScratchCount(problem_)),
                                 Numbers(Precision::F32, nmfScratchCount(problem_))};
};

} // namespace

class BasicsChecksTest : public QObject {
    Q_OBJECT

private slots:
    void sumsAreChecked() {
        AddProblem problem(taskOf("matrix-add", {7, 13}), SizeOf::Matrix);
        const std::span<float> sum = problem.sum.values.as<float>();
        std::ranges::transform(problem.a.values.as<float>(), problem.b.values.as<float>(), sum.begin(),
                               std::plus{});
        QCOMPARE(overlooked(problem, sum, notANumber), "");
        sum[40] *= 1 + 4 * std::numeric_limits<float>::epsilon();
        VERIFY_CONTAINS(problem.check().message, "element 40");
        problem.a.values.as<float>()[3] = problem.b.values.as<float>()[3] = 0.25;
        sum[3] = 7;
        VERIFY_CONTAINS(problem.check().message, "element 3 of the sum: expected 0.5, got 7");
    }

    void dotNeedsMoreThanAPlainLoop() {
        DotProblem problem(taskOf("dot", {1 << 22}));
        const float* a = problem.a.values.as<float>().data();
        const float* b = problem.b.values.as<float>().data();
        float plain = 0;
        double wide = 0;
        for (std::size_t i = 0; i < problem.count; ++i) {
            plain += a[i] * b[i];
            wide += a[i] * b[i];
        }
        const std::span<float> dot = problem.dot.as<float>();
        dot[0] = static_cast<float>(wide);
        QCOMPARE(overlooked(problem, dot, notANumber), "");
        dot[0] = plain;
        QCOMPARE(problem.check().status, Status::Wrong);
    }

    void normIsChecked() {
        NormProblem problem(taskOf("norm", {5, 300}));
        std::vector<double> sums(5);
        for (std::size_t index = 0; index < 1500; ++index) {
            sums[index / 300] += std::abs(problem.a.values.at(index));
        }
        std::ranges::sort(sums);
        const std::span<float> norm = problem.norm.as<float>();
        norm[0] = static_cast<float>(sums[4]);
        QCOMPARE(overlooked(problem, norm, notANumber), "");
        norm[0] = static_cast<float>(sums[3]);
        QCOMPARE(problem.check().status, Status::Wrong);
    }

    void transposeIsChecked() {
        TransposeProblem problem(taskOf("transpose", {19, 11}));
        const std::span<float> transposed = problem.transposed.values.as<float>();
        for (std::size_t index = 0; index < transposed.size(); ++index) {
            transposed[index] = static_cast<float>(problem.a.at(index % 19, index / 19));
        }
        QCOMPARE(overlooked(problem, transposed, notANumber), "");
        problem.a.values.as<float>()[2 * 11 + 5] = 3;
        transposed[5 * 19 + 2] = 4;
        VERIFY_CONTAINS(problem.check().message, "row 5, column 2 of the transpose: expected 3, got 4");
        std::ranges::copy(problem.a.values.as<float>(), transposed.begin());
        QCOMPARE(problem.check().status, Status::Wrong);
    }

    void factorsAndHistoryAreChecked_data() {
        QTest::addColumn<bool>("fromFile");
        QTest::newRow("generated") << false;
        QTest::newRow("file") << true;
    }
    void factorsAndHistoryAreChecked() {
        QFETCH(bool, fromFile);
        Task task = taskOf("nmf", {41, 29}, {{"iterations", std::int64_t{60}}});
        if (fromFile) {
            task.inputs = {{"a", "", NmfProblem(task).subject()}};
        }
        NmfProblem problem(task);
        QCOMPARE(problem.rank, 7U);
        PlainNmf(problem).iterate(problem, [] {});
        for (const Numbers& answer : {problem.w.values, problem.h.values, problem.explained}) {
            QCOMPARE(overlooked(problem, answer.as<float>(), notANumber), "");
        }
        NmfProblem shorter = problem;
        shorter.iterations = 59;
        PlainNmf(shorter).iterate(shorter, [] {});
        QCOMPARE(problem.check().status, Status::Wrong);
    }

    void poisonIsNeverRight() {
        for (const Task& task :
             {taskOf("vector-add", {1}), taskOf("dot", {1}), taskOf("norm", {1}), taskOf("transpose", {1}),
              taskOf("nmf", {1}, {{"iterations", std::int64_t{1}}})}) {
            const auto problem = algorithmNamed(task.algorithm).create(task);
            problem->poison();
            QCOMPARE(problem->check().status, Status::Wrong);
        }
    }

    void parametersMustFitTheMatrix() {
        VERIFY_CONTAINS(testing::refusalOf([] { taskOf("nmf", {9, 4}, {{"rank", std::int64_t{5}}}); }),
                        "rank is 5");
    }
};

QTEST_GUILESS_MAIN(BasicsChecksTest)
#include "basics_checks_test.moc"
