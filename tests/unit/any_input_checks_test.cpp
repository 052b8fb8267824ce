#include "algorithms/dot/problem.h"
#include "algorithms/gemm/problem.h"
#include "algorithms/norm/problem.h"
#include "algorithms/spmv/problem.h"
#include "hard_data.h"
#include "solver_inputs.h"
#include "support/testing.h"

#include <bit>

using namespace speedlab;

namespace {

Task taskOn(std::vector<Input> inputs, Precision precision = Precision::F32) {
    return {"", {{1}}, precision, {}, 1, std::move(inputs)};
}

Input filled(Shape shape, double value) {
    return {"filled", "", testing::matrixBy(shape, [value](auto, auto) { return value; })};
}

/// In the working precision: as they come, backwards, sorted both ways, in 8 lanes, and in a tree.
template <typename T>
std::vector<T> sumsInManyOrders(std::vector<T> terms) {
    std::vector<T> sums;
    const auto addBothWays = [&] {
        sums.push_back(std::accumulate(terms.begin(), terms.end(), T{0}));
        sums.push_back(std::accumulate(terms.rbegin(), terms.rend(), T{0}));
    };
    addBothWays();
    std::ranges::sort(terms);
    addBothWays();
    std::array<T, 8> lanes{};
    for (std::size_t i = 0; i < terms.size(); ++i) {
        lanes[i % lanes.size()] += terms[i];
    }
    sums.push_back(std::accumulate(lanes.begin(), lanes.end(), T{0}));
    for (std::size_t gap = 1; gap < terms.size(); gap *= 2) {
        for (std::size_t i = 0; i + gap < terms.size(); i += 2 * gap) {
            terms[i] += terms[i + gap];
        }
    }
    sums.push_back(terms.front());
    return sums;
}

template <typename T>
void verifySumsOf(const Input& row, const Input& column) {
    const Task task = taskOn({row, column}, precisionOf<T>);
    DotProblem dot(task);
    SpmvProblem spmv(task);
    GemmProblem gemm(task);
    std::vector<T> terms(dot.count);
    std::ranges::transform(dot.a.values.as<T>(), dot.b.values.as<T>(), terms.begin(), std::multiplies{});
    const T magnitude =
        std::accumulate(terms.begin(), terms.end(), T{0}, [](T sum, T term) { return sum + std::abs(term); });
    for (const T sum : sumsInManyOrders(terms)) {
        for (const auto& [found, status] :
             {std::pair(sum, Status::Ok), {sum + magnitude / 50, Status::Wrong}, {NAN, Status::Wrong}}) {
            dot.dot.as<T>()[0] = spmv.y.as<T>()[0] = gemm.c.values.as<T>()[0] = found;
            for (const Verdict& verdict : {dot.check(), spmv.check(), gemm.check()}) {
                QVERIFY2(verdict.status == status, (row.name + ": " + verdict.message).c_str());
            }
        }
    }
    NormProblem norm(taskOn({row}, precisionOf<T>));
    const std::span<T> elements = norm.a.values.as<T>();
    for (const T sum : sumsInManyOrders<T>({elements.begin(), elements.end()})) {
        norm.norm.as<T>()[0] = sum;
        QCOMPARE(norm.check().message, "");
        norm.norm.as<T>()[0] = sum - sum / 50;
        QCOMPARE(norm.check().status, Status::Wrong);
    }
}

/// In plain loops, after passing each operand through `read`.
template <typename T, typename Read = std::identity>
void multiplyPlainly(const GemmProblem& problem, const Read& read = {}) {
    const T* a = problem.a.values.as<T>().data();
    const T* b = problem.b.values.as<T>().data();
    for (std::size_t index = 0; index < problem.m * problem.n; ++index) {
        T sum = 0;
        for (std::size_t p = 0; p < problem.k; ++p) {
            sum += read(a[index / problem.n * problem.k + p]) * read(b[p * problem.n + index % problem.n]);
        }
        problem.c.values.as<T>()[index] = sum;
    }
}

template <typename T>
void verifyProductOf(const Input& a, const Input& b) {
    GemmProblem problem(taskOn({a, b}, precisionOf<T>));
    multiplyPlainly<T>(problem);
    QCOMPARE(problem.check().message, "");
    for (std::size_t index = 0; index < problem.m * problem.n; index += 5) {
        T& element = problem.c.values.as<T>()[index];
        const T right = element;
        for (const T wrong : {right - right / 50, T{0}, T{NAN}}) {
            element = wrong;
            if (wrong != right) {
                const Verdict verdict = problem.check();
                QCOMPARE(verdict.status, Status::Wrong);
                VERIFY_CONTAINS(verdict.message,
                                fmt::format("row {}, column {} of", index / problem.n, index % problem.n));
            }
        }
        element = right;
    }
}

} // namespace

class AnyInputChecksTest : public QObject {
    Q_OBJECT

private slots:
    void everyOrderOfSummationIsRight() {
        for (const std::size_t k : {1, 2, 7, 300, 5000}) {
            const Input signs{
                "signs", "", testing::matrixBy({k, 1}, [](auto i, auto) { return i % 2 == 0 ? 0.7 : -0.7; })};
            for (const Input& row : testing::hardData({1, k}, k)) {
                for (const Input& column : {filled({k, 1}, 0.1), signs}) {
                    verifySumsOf<float>(row, column);
                    verifySumsOf<double>(row, column);
                }
            }
        }
    }

    void aWrongElementOfAnyProductIsFound() {
        const std::vector<Input> lefts = testing::hardData({6, 700}, 1);
        const std::vector<Input> rights = testing::hardData({700, 7}, 2);
        for (std::size_t kind = 0; kind < lefts.size(); ++kind) {
            verifyProductOf<float>(lefts[kind], rights[kind]);
            verifyProductOf<double>(lefts[kind], rights[kind]);
        }
    }

    void operandsOfTenBitsAreRejectedInFiles() {
        for (const std::size_t k : {16, 512}) {
            GemmProblem problem(taskOn({{"a", "", randomMatrix(8, k, Precision::F32, Random(1, 0))},
                                        {"b", "", randomMatrix(k, 64, Precision::F32, Random(1, 1))}}));
            multiplyPlainly<float>(problem, [](float x) {
                return std::bit_cast<float>((std::bit_cast<std::uint32_t>(x) + 0x1000) & 0xffffe000);
            });
            QCOMPARE(problem.check().status, Status::Wrong);
        }
    }

    void zerosAddNothingToTheBound() {
        const Input sparse{"", "",
                           testing::matrixBy({1, 100000}, [](auto, auto j) { return j < 3 ? 1 : 0; })};
        DotProblem problem(taskOn({sparse}));
        problem.dot.as<float>()[0] = 3.00001F;
        QCOMPARE(problem.check().status, Status::Wrong);
    }

    void aBoundTooWideToTellPassesNothing() {
        DotProblem problem(taskOn({filled({1, 1 << 19}, 0.5)}));
        float& dot = problem.dot.as<float>()[0];
        dot = 1 << 17;
        QCOMPARE(problem.check().status, Status::Ok);
        dot *= 0.98F;
        QCOMPARE(problem.check().status, Status::Failed);
        VERIFY_CONTAINS(problem.check().message, "rounding in f32 can do this: choose f64");
        dot = 0;
        QCOMPARE(problem.check().status, Status::Wrong);
    }

    void noTermOfAShortGeneratedDotCanBeDropped() {
        for (const std::uint64_t count : {1, 7, 35}) {
            DotProblem problem({"dot", {{count}}, Precision::F32});
            std::vector<float> terms(count);
            std::ranges::transform(problem.a.values.as<float>(), problem.b.values.as<float>(), terms.begin(),
                                   std::multiplies{});
            for (const float sum : sumsInManyOrders(terms)) {
                problem.dot.as<float>()[0] = sum;
                QCOMPARE(problem.check().message, "");
                problem.dot.as<float>()[0] = sum - std::ranges::min(terms);
                QCOMPARE(problem.check().status, Status::Wrong);
            }
        }
    }

    void overflowAndUnderflowAreNamed() {
        for (const auto& [value, precision, cause] : {std::tuple(1e30, Precision::F32, "overflows f32"),
                                                      {1e-30, Precision::F32, "underflows f32"},
                                                      {1e200, Precision::F64, "overflows f64"},
                                                      {1e-200, Precision::F64, "underflows f64"}}) {
            const Input a = inputOf({{0, 0}, {value, value}});
            const Task task = taskOn({a, a}, precision);
            VERIFY_CONTAINS(testing::refusalOf([&] { const DotProblem problem(task); }), cause);
            VERIFY_CONTAINS(testing::refusalOf([&] { const GemmProblem problem(task); }), cause);
            const Task withVector = taskOn({a, filled({2, 1}, value)}, precision);
            VERIFY_CONTAINS(testing::refusalOf([&] { const SpmvProblem problem(withVector); }), cause);
        }
        // Large values that never meet, and a small element beside a large one.
        for (const Input& a : {inputOf({{0, 1e30}, {0, 0}}), inputOf({{1, 0}, {0, 1e-30}})}) {
            GemmProblem problem(taskOn({a}));
            multiplyPlainly<float>(problem);
            QCOMPARE(problem.check().message, "");
        }
    }
};

QTEST_APPLESS_MAIN(AnyInputChecksTest)
#include "any_input_checks_test.moc"
