#include "io/data_files.h"
#include "support/solving.h"
#include "support/testing.h"

#include <algorithm>

using namespace speedlab;

class BasicsRunsTest : public QObject, private Solver {
    Q_OBJECT

private slots:
    void smallCasesGiveTheKnownAnswers() {
        const Input a = matrixOf(2, 3, {1, -2, 3, 4, 5, -6});
        const Input row = matrixOf(1, 3, {1, 2, 3});
        const Input column = matrixOf(3, 1, {4, -5, 6});
        QCOMPARE(valuesOf(solve({.algorithm = "vector-add", .inputs = {row, column}}).back().answers.at(0)),
                 (std::vector<double>{5, -3, 9}));
        QCOMPARE(valuesOf(solve({.algorithm = "matrix-add", .inputs = {a}}).back().answers.at(0)),
                 (std::vector<double>{2, -4, 6, 8, 10, -12}));
        QCOMPARE(valuesOf(solve({.algorithm = "transpose", .inputs = {a}}).back().answers.at(0)),
                 (std::vector<double>{1, 4, -2, 5, 3, -6}));
        expectValue({.algorithm = "dot", .inputs = {row, column}}, "dot", 12);
        expectValue({.algorithm = "norm", .inputs = {a}}, "norm", 15);
    }

    void longSumsStayAccurateInF32() {
        solve({.algorithm = "dot", .on = {"host/all", "opencl/tuned"}, .sizes = "33554433"});
        solve({.algorithm = "norm", .sizes = "1x8388609,3x40001,300007x3"});
        // Equal terms round the same way each time.
        const Input equal = matrixOf(1, 1 << 21, std::vector<double>(1 << 21, 0.1));
        solve({.algorithm = "dot", .inputs = {equal}});
        solve({.algorithm = "norm", .inputs = {equal}});
    }

    void arraysBeyondTheCacheAreStreamed() {
        solve({.algorithm = "vector-add", .on = {"opencl/tuned"}, .sizes = "16777219"});
        solve({.algorithm = "transpose", .on = {"opencl/tuned"}, .sizes = "4099x3001,3x100003"});
    }

    void realFilesGiveTheirListedNorms() {
        SKIP_WITHOUT_TEST_DATA();
        for (const auto& row : testing::readTable("matrices/expected.tsv")) {
            if (const double norm = row["norm_inf"].toDouble(); row["field"] != "complex") {
                const Input input =
                    loadFile(testing::dataPath("matrices/" + row["file"]).toStdString()).input;
                expectValue({.algorithm = "norm",
                             .on = {"host/openmp", "opencl/tuned"},
                             .inputs = {input},
                             .precision = Precision::F64},
                            "norm", norm, 1e-13 * norm);
            }
        }
    }

    void theResidualFallsAlikeEverywhere() {
        const std::vector<Point> points =
            solve({.algorithm = "nmf", .sizes = "61x45", .settings = {{"iterations", "40"}}});
        for (const Point& point : points) {
            const std::vector<double>& history = point.result.history;
            QCOMPARE(history.size(), 40U);
            QVERIFY(std::ranges::is_sorted(history, std::greater{}));
            QCOMPARE(history.back(), numberOf(point.result.values, "residual"));
            QVERIFY(std::abs(history.back() - points.front().result.history.back()) < 1e-5);
        }
    }

    void zeroLinesAndExtremeScalesAreFactorised() {
        // Of rank 1, with a zero row and a zero column. With a rank to spare, the updates converge slowly.
        const std::vector<double> values{1, 0, 2, 0, 0, 0, 3, 0, 6, 4, 0, 8};
        for (const double scale : {1.0, 1e150, 1e-150, 0.0}) {
            const Setup setup{.algorithm = "nmf",
                              .inputs = {matrixOf(4, 3, values, scale)},
                              .precision = Precision::F64,
                              .settings = {{"rank", "2"}, {"iterations", "50"}}};
            const Point point = solve(setup).back();
            const std::vector<Answer>& answers = point.answers;
            const double residual = numberOf(point.result.values, "residual");
            QVERIFY(residual < 0.02);
            const std::vector<double> product = valuesOf(answers.at(0));
            const std::vector<double> w = valuesOf(answers.at(1));
            const std::vector<double> h = valuesOf(answers.at(2));
            for (std::size_t index = 0; index < values.size(); ++index) {
                // ‖A‖ is √130, and zeros are exact.
                const double allowed = values[index] == 0 ? 0 : (residual + 1e-14) * std::sqrt(130) * scale;
                QVERIFY(std::abs(product[index] - values[index] * scale) <= allowed);
                QVERIFY(std::abs(w[index / 3 * 2] * h[index % 3] + w[index / 3 * 2 + 1] * h[3 + index % 3] -
                                 product[index]) <= allowed);
            }
        }
    }

    void aHighRankIsFactorisedStepByStep() {
        solve({.algorithm = "nmf",
               .on = {"host/openmp"},
               .sizes = "260",
               .settings = {{"rank", "257"}, {"iterations", "2"}}});
    }

    void badInputNamesItsCause() {
        const Input wide = matrixOf(2, 3, {1, 2, 3, 4, -5, 6});
        const Input tall = matrixOf(3, 2, {1, 2, 3, 4, 5, 6});
        const Input huge = matrixOf(1, 2, {3e38, 3e38});
        VERIFY_CONTAINS(refusalOf({.algorithm = "matrix-add", .inputs = {wide, tall}}),
                        "2x3 and the second 3x2");
        VERIFY_CONTAINS(refusalOf({.algorithm = "nmf", .inputs = {wide}}), "row 2, column 2 holds -5");
        VERIFY_CONTAINS(
            refusalOf({.algorithm = "nmf", .inputs = {{"sparse", "", toSparse(wide.data, Precision::F64)}}}),
            "row 2, column 2 holds -5");
        for (const char* algorithm : {"vector-add", "dot", "norm"}) {
            VERIFY_CONTAINS(refusalOf({.algorithm = algorithm, .inputs = {huge}}), "overflows f32");
        }
    }
};

QTEST_GUILESS_MAIN(BasicsRunsTest)
#include "basics_runs_test.moc"
