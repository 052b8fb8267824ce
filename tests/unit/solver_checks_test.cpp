#include "algorithms/cg/problem.h"
#include "algorithms/common/iterations/cg_on_host.h"
#include "algorithms/jacobi/steps.h"
#include "algorithms/nas_cg/problem.h"
#include "algorithms/spmv/problem.h"
#include "hard_data.h"
#include "problem/catalogue.h"
#include "problem/generators.h"
#include "solver_inputs.h"
#include "support/testing.h"

#include <numeric>

using namespace speedlab;

namespace {

Task taskOf(const std::string& id, const std::string& size, Precision precision, Values settings = {},
            std::vector<Input> inputs = {}) {
    const Algorithm& algorithm = algorithmNamed(id);
    for (const Parameter& parameter : algorithm.parameters) {
        if (!parameter.defaultText.empty()) {
            settings.emplace(parameter.name, parameter.parse(parameter.defaultText));
        }
    }
    Task task{id, parseSize(size), precision, settings, 1, std::move(inputs)};
    algorithm.complete(task);
    return task;
}

std::string refusalFor(const std::string& id, const std::vector<Input>& inputs,
                       Precision precision = Precision::F64) {
    return testing::refusalOf([&] { algorithmNamed(id).create(taskOf(id, "1", precision, {}, inputs)); });
}

struct PlainLoops {
    SparseMatrix a;

    template <typename T>
    void multiply(const T* x, T* y) const {
        const T* values = a.values.as<T>().data();
        const std::int32_t* columns = a.columnIndices.data();
        for (std::size_t row = 0; row < a.rows; ++row) {
            y[row] = 0;
            for (auto entry = a.rowStarts[row], end = a.rowStarts[row + 1]; entry < end; ++entry) {
                y[row] += values[entry] * x[columns[entry]];
            }
        }
    }

    template <typename Body>
    static double sum(std::size_t count, const Body& body) {
        return body(0, count);
    }
};

template <typename ProblemType>
void solve(ProblemType& problem) {
    PlainLoops loops{problem.a};
    solverOnHost(problem.operands(), loops)();
}

void solve(JacobiProblem& problem) {
    const PlainLoops loops{toSparse(problem.a, problem.precision)};
    withReal(problem.precision, [&]<typename T>(T) {
        solveOnHost<T>(problem, [&](const T* x, T* y) { loops.multiply(x, y); });
    });
}

/// The right answer must pass, and zeros, NaN, one wrong element and an unwritten edge must not.
void verifyJudgement(Problem& problem, const Numbers& answer) {
    withReal(answer.precision(), [&]<typename T>(T) {
        const std::span<T> values = answer.as<T>();
        const std::vector<T> right(values.begin(), values.end());
        const std::vector<std::function<void()>> spoilers{
            [&] { std::ranges::fill(values, 0); }, [&] { values[3] = NAN; }, [&] { values[3] = INFINITY; },
            [&] { values[values.size() / 2] += T{1} / 64; }, [&] { values.back() = 0; }};
        for (const auto& spoil : spoilers) {
            QCOMPARE(problem.check().message, "");
            spoil();
            QCOMPARE(problem.check().status, Status::Wrong);
            std::ranges::copy(right, values.begin());
        }
        problem.poison();
        QCOMPARE(problem.check().status, Status::Wrong);
    });
}

std::vector<int> rowLengths(const SparseMatrix& a) {
    std::vector<int> lengths(a.rows);
    std::transform(a.rowStarts.begin() + 1, a.rowStarts.end(), a.rowStarts.begin(), lengths.begin(),
                   std::minus{});
    return lengths;
}

bool columnsAscend(const SparseMatrix& a) {
    for (std::size_t row = 0; row < a.rows; ++row) {
        const std::span columns(a.columnIndices.data() + a.rowStarts[row],
                                a.columnIndices.data() + a.rowStarts[row + 1]);
        if (std::ranges::adjacent_find(columns, std::greater_equal{}) != columns.end()) {
            return false;
        }
    }
    return std::cmp_less(std::ranges::max(a.columnIndices), a.columns);
}

bool isNear(double found, double expected) {
    return std::abs(found - expected) <= 1e-11 * std::abs(expected);
}

} // namespace

class SolverChecksTest : public QObject {
    Q_OBJECT

private slots:
    void generatedRowsFollowTheirLaws() {
        const SparseMatrix random = randomSparse({2000, 3000}, 10.5, Precision::F64, 1);
        QVERIFY(columnsAscend(random) && std::abs(static_cast<int>(random.entries()) - 21000) < 100);
        QVERIFY(std::ranges::equal(random.columnIndices,
                                   randomSparse({2000, 3000}, 10.5, Precision::F32, 1).columnIndices));
        QVERIFY(!std::ranges::equal(random.columnIndices,
                                    randomSparse({2000, 3000}, 10.5, Precision::F64, 2).columnIndices));
        QCOMPARE(randomSparse({7, 9}, 9, Precision::F64, 1).entries(), 63U);

        const SparseMatrix skewed = powerLawSparse({20000, 20000}, Precision::F64, 1);
        const std::vector<int> lengths = rowLengths(skewed);
        QVERIFY(columnsAscend(skewed));
        QCOMPARE(std::ranges::min(lengths), 3);
        QCOMPARE(std::ranges::max(lengths), 2000);
        // A share of 10^-1.3 has 30 entries or more.
        QVERIFY(std::abs(std::ranges::count_if(lengths, [](int length) { return length >= 30; }) - 1002) <
                120);

        QCOMPARE(rowLengths(poissonSparse(10, Precision::F64)), (std::vector{3, 4, 3, 4, 5, 4, 3, 4, 3}));
    }

    void generatedSystemsAreDominant() {
        const SparseMatrix sparse = dominantSparse(90, 20, Precision::F64, 1);
        QVERIFY(columnsAscend(sparse));
        QCOMPARE(refusalFor("cg", {{"generated", "", sparse}}), "");
        for (const Matrix& a : {dominantMatrix(90, Precision::F64, 1), toDense(sparse, Precision::F64)}) {
            for (std::size_t i = 0; i < a.rows; ++i) {
                const auto row = a.values.as<double>().subspan(i * a.columns, a.columns);
                QVERIFY(isNear(row[i], 1.1 * (std::accumulate(row.begin(), row.end(), 0.0) - row[i])));
            }
        }
    }

    void checksRejectSpoiltAnswers() {
        for (const Precision precision : {Precision::F32, Precision::F64}) {
            SpmvProblem spmv(taskOf("spmv", "200", precision));
            withReal(precision, [&]<typename T>(T) {
                PlainLoops{spmv.a}.multiply(spmv.x.as<T>().data(), spmv.y.as<T>().data());
            });
            verifyJudgement(spmv, spmv.y);
            for (const Values& settings :
                 {Values{}, Values{{"tolerance", 0.0}, {"max-iterations", std::int64_t{300}}}}) {
                JacobiProblem jacobi(taskOf("jacobi", "50", precision, settings));
                solve(jacobi);
                verifyJudgement(jacobi, jacobi.x);
                CgProblem cg(taskOf("cg", "400", precision, settings));
                solve(cg);
                verifyJudgement(cg, cg.x);
            }
        }
    }

    void checksRejectSpoiltAnswersToFiles() {
        for (const Precision precision : {Precision::F32, Precision::F64}) {
            for (const Values& settings :
                 {Values{}, Values{{"tolerance", 0.0}, {"max-iterations", std::int64_t{60}}}}) {
                for (const Data& a : std::vector<Data>{testing::hardSystems(60, 1).back().data,
                                                       poissonSparse(100, precision)}) {
                    CgProblem cg(taskOf("cg", "1", precision, settings, {{"a", "", a}}));
                    solve(cg);
                    verifyJudgement(cg, cg.x);
                }
                JacobiProblem jacobi(
                    taskOf("jacobi", "1", precision, settings, {testing::hardSystems(100, 1).back()}));
                solve(jacobi);
                verifyJudgement(jacobi, jacobi.x);
            }
        }
    }

    void aWrongSolutionNamesItsEquation() {
        JacobiProblem problem(
            taskOf("jacobi", "1", Precision::F64, {}, {inputOf({{200, 0}, {0, 400}}), inputOf({{6, 8}})}));
        solve(problem);
        problem.x.as<double>()[1] *= 2;
        VERIFY_CONTAINS(problem.check().message, "element 1 of A x: expected 8, got 16");
        problem.x.as<double>()[1] = NAN;
        VERIFY_CONTAINS(problem.check().message, "from element 1 of x");
    }

    void aStalledResidualIsNotAskedForMoreSteps() {
        JacobiProblem problem(taskOf("jacobi", "50", Precision::F32,
                                     {{"tolerance", 1e-12}, {"max-iterations", std::int64_t{600}}}));
        solve(problem);
        QCOMPARE(problem.check().status, Status::NotConverged);
        VERIFY_CONTAINS(problem.check().message, "rounding in f32 keeps it from falling");
    }

    void fixedStepsMustBeTheMethods() {
        for (const std::vector<Input>& inputs :
             {std::vector<Input>{}, {{"a", "", poissonSparse(400, Precision::F64)}}}) {
            CgProblem cg(taskOf("cg", "400", Precision::F32,
                                {{"tolerance", 0.0}, {"max-iterations", std::int64_t{5}}}, inputs));
            solve(cg);
            QCOMPARE(cg.check().status, Status::Ok);
            // A solver that never moves, and says so.
            std::ranges::fill(cg.x.as<float>(), 0);
            std::ranges::fill(cg.convergence.squares, double{cg.convergence.squares.front()});
            VERIFY_CONTAINS(cg.check().message, "the residual of step 1");
        }
    }

    void stepsQueuedAheadDoNotCount() {
        Convergence convergence{std::pow(0.5, 100), 20000};
        std::size_t queued = 0;
        std::size_t looks = 0;
        iterateAhead<double>(
            convergence, [&](std::size_t) { ++queued; },
            [&](std::size_t step, std::span<double> squares) {
                ++looks;
                std::ranges::generate(squares, [&] { return std::pow(0.5, step++); });
            });
        QCOMPARE(convergence.steps(), 100U);
        QVERIFY(queued <= 103 && looks <= 12);
    }

    void unusableSystemsAreExplained() {
        const Input good = inputOf({{2, 1}, {1, 2}});
        VERIFY_CONTAINS(refusalFor("cg", {inputOf({{2, 1}, {0, 2}})}),
                        "not symmetric: row 1, column 2 holds 1");
        VERIFY_CONTAINS(refusalFor("cg", {inputOf({{2, 0}, {0, -1}})}), "row 2 has -1 on the diagonal");
        VERIFY_CONTAINS(refusalFor("cg", {inputOf({{1, 2}, {2, 1}})}), "not positive definite");
        VERIFY_CONTAINS(refusalFor("jacobi", {inputOf({{1, 2}, {2, 0}})}),
                        "row 2 has a zero on the diagonal");
        VERIFY_CONTAINS(refusalFor("jacobi", {inputOf({{1, -1}, {-1, 1}})}), "singular");
        VERIFY_CONTAINS(refusalFor("jacobi", {inputOf({{1, 2, 3}, {4, 5, 6}})}), "square");
        VERIFY_CONTAINS(
            refusalFor("jacobi", {inputOf({{1}}), inputOf({{1}}), inputOf({{1e30}})}, Precision::F32),
            "its residual overflows f32");
        VERIFY_CONTAINS(refusalFor("cg", {inputOf({{1, 0}, {0, 1e-50}})}, Precision::F32),
                        "the diagonal underflows f32 in row 2");
        VERIFY_CONTAINS(testing::refusalOf([] {
                            const CgProblem cg(taskOf("cg", "4", Precision::F32, {{"tolerance", 1e-30}}));
                        }),
                        "f32 cannot hold");
        VERIFY_CONTAINS(refusalFor("cg", {good, inputOf({{1, 2, 3}})}), "b must be a vector of 2");
        VERIFY_CONTAINS(refusalFor("cg", {good, inputOf({{1, 2}}), good}), "the start must be a vector of 2");
        VERIFY_CONTAINS(refusalFor("spmv", {good, inputOf({{1}})}), "x must be a vector of 2");
    }

    void nasNumbersAreTheSpecified() {
        NasRandom random;
        random.draw();
        QCOMPARE(random.state, 55909509111989U);
        random = {};
        const std::vector<NasEntry> first = nasVectors(nasClass("S"), random).front();
        QVERIFY(std::ranges::equal(first, std::vector{1326, 36, 1032, 42, 886, 657, 494, 0}, {},
                                   &NasEntry::position));
        QCOMPARE(first.front().value, 0.8690652738745399);
    }

    void nasMatricesAreTheSpecified() {
        struct Expected {
            const char* name;
            std::size_t entries;
            int shortest;
            int longest;
            std::uint64_t lastState;
            double corner;
            double sum;
            std::array<double, 2> zetas;
        };
        for (const Expected& expected : std::vector<Expected>{{"S",
                                                               78148,
                                                               8,
                                                               127,
                                                               37562041448909,
                                                               -8.827405531242738,
                                                               -4796.559321013351,
                                                               {9.998644157914011, 8.573327920322175}},
                                                              {"W",
                                                               508402,
                                                               9,
                                                               168,
                                                               32797703206485,
                                                               -10.989066898551929,
                                                               -26325.256014458577,
                                                               {11.999700372738094, 10.345727566405788}},
                                                              {"A",
                                                               1853104,
                                                               12,
                                                               294,
                                                               31036621594365,
                                                               -18.207569123248696,
                                                               -77001.56841583314,
                                                               {19.99975812770398, 17.114049574550567}}}) {
            NasCgProblem problem(taskOf("nas-cg", expected.name, Precision::F64));
            NasRandom random;
            nasVectors(problem.size, random);
            QCOMPARE(random.state, expected.lastState);
            QCOMPARE(problem.a.entries(), expected.entries);
            QVERIFY(columnsAscend(problem.a));
            QCOMPARE(std::ranges::min(rowLengths(problem.a)), expected.shortest);
            QCOMPARE(std::ranges::max(rowLengths(problem.a)), expected.longest);
            const std::span<double> values = problem.a.values.as<double>();
            QVERIFY(isNear(values[0], expected.corner));
            QVERIFY(isNear(std::accumulate(values.begin(), values.end(), 0.0), expected.sum));

            problem.size.iterations = 2;
            solve(problem);
            QVERIFY(isNear(problem.zeta(0), expected.zetas[0]) && isNear(problem.zeta(1), expected.zetas[1]));
            const Verdict early = problem.check();
            QCOMPARE(early.status, Status::Wrong);
            QVERIFY(early.history.front() > 1e-14 && early.history.front() < 1e-12);
            problem.poison();
            QCOMPARE(problem.check().status, Status::Wrong);
        }
    }
};

QTEST_APPLESS_MAIN(SolverChecksTest)
#include "solver_checks_test.moc"
