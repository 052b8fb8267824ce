#include "hard_data.h"
#include "io/data_files.h"
#include "problem/catalogue.h"
#include "solver_inputs.h"
#include "support/running.h"
#include "support/testing.h"

using namespace speedlab;

namespace {

Input fieldFile(const std::string& name) {
    return loadFile(testing::testFile("data/field/" + name)).input;
}

Input scaledBy(const Input& input, double factor) {
    const Matrix a = toDense(input.data, Precision::F64);
    return {input.name, "",
            testing::matrixBy({a.rows, a.columns}, [&](auto i, auto j) { return factor * a.at(i, j); })};
}

} // namespace

class AnyInputRunsTest : public QObject {
    Q_OBJECT

    Bench bench_;

    /// On one variant of each kind, unless the set-up names others.
    std::vector<Point> run(Setup setup) {
        if (setup.on.empty()) {
            setup.on = {"host/serial", "host/library", "opencl/naive", "opencl/tuned"};
        }
        return bench_.runOnce(setup);
    }

    void verifyOkInBothPrecisions(Setup setup) {
        std::string complaints;
        for (const Precision precision : {Precision::F32, Precision::F64}) {
            setup.precision = precision;
            const std::vector<Point> points = run(setup);
            QVERIFY(points.size() >= setup.each.size());
            for (const Point& point : points) {
                complaints +=
                    point.result.isOk() ? "" : "\n" + point.result.input + ": " + accountOf(point.result);
            }
        }
        QVERIFY2(complaints.empty(), complaints.c_str());
    }

    void verifySolution(const Setup& setup, double expected) {
        const Point point = run(setup).back();
        VERIFY_STATUS(point, Status::Ok);
        const auto& x = std::get<Matrix>(point.answers.at(0).data);
        for (std::size_t i = 0; i < x.rows; ++i) {
            QVERIFY(std::abs(x.at(i, 0) / expected - 1) < 1e-4);
        }
    }

    std::string refusalOf(Setup setup) {
        setup.on = {"host/serial"};
        std::string message;
        const std::string early = testing::refusalOf([&] {
            const Point point = run(setup).at(0);
            message = point.inputRefused ? point.result.message : "";
        });
        return early + message;
    }

private slots:
    void sumsOfHardDataAreOk() {
        const std::vector<Input> rows = testing::hardData({3, 5000}, 1);
        for (const char* algorithm : {"vector-add", "dot", "norm", "transpose", "spmv"}) {
            verifyOkInBothPrecisions({.algorithm = algorithm, .each = rows});
        }
        if (findAlgorithm("bright-spots") != nullptr) {
            verifyOkInBothPrecisions(
                {.algorithm = "bright-spots", .on = {"host/serial", "opencl/tuned"}, .each = rows});
        }
        verifyOkInBothPrecisions(
            {.algorithm = "gemm", .inputs = {testing::hardData({5000, 5}, 2).back()}, .each = rows});
    }

    void hardSystemsAreSolved() {
        const std::vector<Input> systems = testing::hardSystems(32, 3);
        for (const char* algorithm : {"jacobi", "cg"}) {
            verifyOkInBothPrecisions({.algorithm = algorithm, .each = systems});
            verifyOkInBothPrecisions({.algorithm = algorithm,
                                      .each = systems,
                                      .settings = {{"tolerance", "0"}, {"max-iterations", "40"}}});
        }
        verifyOkInBothPrecisions(
            {.algorithm = "cg", .each = systems, .settings = {{"preconditioner", "jacobi"}}});
    }

    void illConditionedSystemsAreNeverWrong() {
        const std::vector<Input> systems{
            {"Hilbert", "",
             testing::matrixBy({10, 10}, [](auto i, auto j) { return 1 / static_cast<double>(i + j + 1); })},
            {"outliers", "",
             testing::matrixBy({30, 30},
                               [](auto i, auto j) {
                                   return i != j ? 0.1 : i == 0 ? 1e9 : i == 1 ? 1e5 : 1;
                               })},
            {"nearly rank 1", "",
             testing::matrixBy({200, 200}, [](auto i, auto j) { return i == j ? 0.1001 : 0.1; })}};
        for (const Precision precision : {Precision::F32, Precision::F64}) {
            for (const auto& [tolerance, steps] : {std::pair("1e-7", "100"), {"0", "3"}, {"0", "40"}}) {
                for (const Point& point :
                     run({.algorithm = "cg",
                          .each = systems,
                          .precision = precision,
                          .settings = {{"tolerance", tolerance}, {"max-iterations", steps}}})) {
                    QVERIFY2(point.result.isOk() || point.result.status == Status::NotConverged,
                             accountOf(point.result).c_str());
                }
            }
        }
        // Singular, with a b in its range.
        verifyOkInBothPrecisions(
            {.algorithm = "cg",
             .inputs = {fieldFile("neumann.mtx"), inputOf({{-3.5, -2.5, -1.5, -0.5, 0.5, 1.5, 2.5, 3.5}})}});
    }

    void hardDataIsFactorised() {
        const std::vector<Input> matrices = testing::hardData({600, 6}, 4);
        verifyOkInBothPrecisions({.algorithm = "bidiag", .each = matrices});
        verifyOkInBothPrecisions({.algorithm = "svd", .each = matrices, .settings = {{"vectors", "yes"}}});
        verifyOkInBothPrecisions({.algorithm = "nmf", .each = matrices, .settings = {{"iterations", "30"}}});
    }

    void repeatedValuesInFilesAreOk() {
        const Input row = fieldFile("tenths-row.csv");
        verifyOkInBothPrecisions({.algorithm = "gemm", .inputs = {row, fieldFile("tenths-column.csv")}});
        for (const Point& point : run({.algorithm = "spmv", .inputs = {row}})) {
            VERIFY_STATUS(point, Status::Ok);
            QVERIFY(std::abs(numberOf(point.result.values, "sum") - 500) < 1e-9);
        }
        verifyOkInBothPrecisions(
            {.algorithm = "dot",
             .inputs = {loadFile(testing::testFile("../docs/images/compare.png")).input}});
    }

    void cgTakesAMatrixThatIsSymmetricToItsPrecision() {
        for (const Precision precision : {Precision::F32, Precision::F64}) {
            verifySolution(
                {.algorithm = "cg", .inputs = {fieldFile("covariance-f32.npy")}, .precision = precision}, 1);
        }
        const Input nearly = inputOf({{2, 0.3}, {0.3000001, 2}});
        verifySolution({.algorithm = "cg", .inputs = {nearly}, .precision = Precision::F32}, 1);
        VERIFY_CONTAINS(refusalOf({.algorithm = "cg", .inputs = {nearly}}), "not symmetric");
        VERIFY_CONTAINS(refusalOf({.algorithm = "cg",
                                   .inputs = {inputOf({{2, 0.3}, {0.3001, 2}})},
                                   .precision = Precision::F32}),
                        "not symmetric");
    }

    void systemsOfAnyScaleAreSolved() {
        const Input a = inputOf({{4, 1}, {1, 3}});
        const Input b = inputOf({{5, 4}});
        for (const char* algorithm : {"jacobi", "cg"}) {
            Setup setup{
                .algorithm = algorithm, .inputs = {fieldFile("small-spd.txt")}, .precision = Precision::F32};
            verifySolution(setup, 1);
            for (const auto& [ofA, ofB] : {std::pair(1e30, 1e30), {1e-30, 1}, {1e10, 1e-20}}) {
                setup.inputs = {scaledBy(a, ofA), scaledBy(b, ofB), scaledBy(b, ofB / ofA)};
                verifySolution(setup, ofB / ofA);
            }
            setup.inputs = {scaledBy(a, 1e-30), scaledBy(b, 1e30)};
            VERIFY_CONTAINS(refusalOf(setup), "the solution overflows f32");
            setup.inputs = {scaledBy(a, 1e30), scaledBy(b, 1e-30)};
            VERIFY_CONTAINS(refusalOf(setup), "the solution underflows f32");
        }
    }

    void aFarStartCostsCgItsDigits() {
        const Input a = inputOf({{4.1, 1}, {1, 3.3}});
        const Input b = inputOf({{5.1, 4.3}});
        verifyOkInBothPrecisions({.algorithm = "cg", .inputs = {a, b, scaledBy(b, 1e3 / 7)}});
        for (const Point& point :
             run({.algorithm = "cg", .inputs = {a, b, scaledBy(b, 1e10 / 7)}, .precision = Precision::F32})) {
            VERIFY_STATUS(point, Status::NotConverged);
            VERIFY_CONTAINS(point.result.message, "the start is too far off");
        }
    }

    void aSingularSystemIsNamed() {
        for (const Precision precision : {Precision::F32, Precision::F64}) {
            for (const Point& point : run({.algorithm = "cg",
                                           .inputs = {fieldFile("neumann.mtx"), fieldFile("neumann-b.csv")},
                                           .precision = precision,
                                           .settings = {{"max-iterations", "500"}}})) {
                VERIFY_STATUS(point, Status::NotConverged);
                VERIFY_CONTAINS(point.result.message, "singular");
                QVERIFY(point.result.message.find("max-iterations") == std::string::npos);
            }
        }
    }

    void valuesBeyondThePrecisionAreNamed() {
        VERIFY_CONTAINS(refusalOf({.algorithm = "gemm", .inputs = {fieldFile("huge.txt")}}),
                        "the product overflows f32");
        VERIFY_CONTAINS(refusalOf({.algorithm = "transpose", .inputs = {fieldFile("tiny.txt")}}),
                        "tiny.txt: the values underflow, and are all zero in f32");
        VERIFY_CONTAINS(refusalOf({.algorithm = "svd", .inputs = {inputOf({{1e-310}})}}), "underflows f64");
        if (findAlgorithm("bright-spots") != nullptr) {
            VERIFY_CONTAINS(
                refusalOf({.algorithm = "bright-spots", .sizes = "9", .settings = {{"threshold", "1e-50"}}}),
                "the threshold underflows f32");
        }
        Setup partly{.algorithm = "transpose", .on = {"host/serial"}, .inputs = {inputOf({{1, 0, 1e-50}})}};
        VERIFY_CONTAINS(makePlan(partly, bench_.inventory).notes.at(0), "1 of its values");
        partly.precision = Precision::F64;
        QVERIFY(makePlan(partly, bench_.inventory).notes.empty());
        partly.inputs = {inputOf({{1e-310}})};
        VERIFY_CONTAINS(makePlan(partly, bench_.inventory).notes.at(0), "f64 underflows");
    }
};

QTEST_APPLESS_MAIN(AnyInputRunsTest)
#include "any_input_runs_test.moc"
