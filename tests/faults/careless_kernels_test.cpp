#include "core/base/text.h"
#include "core/messages/json.h"
#include "explanation/simulator.h"
#include "io/files/files.h"
#include "report/comparison.h"
#include "results/results_file.h"
#include "support/environment.h"
#include "support/running.h"
#include "support/testing.h"

using namespace speedlab;
using namespace speedlab::testing;

namespace {

KernelSource fieldKernel(const std::string& name) {
    return {name, readFile(testFile("data/field/" + name), maxKernelBytes)};
}

KernelSource stockWith(const std::string& file, const std::string& phrase, const std::string& replacement) {
    std::string text = editableKernel(file);
    return {"mine.cl", text.replace(text.find(phrase), phrase.size(), replacement)};
}

std::string warningsOf(const Point& point) {
    return joined(point.result.warnings, "\n");
}

} // namespace

/// Users' kernels whose faults a right answer at the timed sizes would hide.
class CarelessKernelsTest : public QObject {
    Q_OBJECT

    Bench bench_;

    /// Without the slow search for races.
    Point pointOf(const char* algorithm, const char* variant, const char* size, const KernelSource& kernel,
                  Timing timing = Timing::Once, Precision precision = Precision::F32) {
        const Environment withoutOclgrind(std::map<std::string, std::string>{{"SPEEDLAB_OCLGRIND", "/"}});
        return bench_
            .run({.algorithm = algorithm,
                  .on = {std::string("opencl/") + variant},
                  .sizes = size,
                  .precision = precision,
                  .timing = timing,
                  .budgetSeconds = 0.2,
                  .kernels = {kernel}})
            .at(0);
    }

private slots:
    void everyExecutionStartsAfresh_data() {
        QTest::addColumn<QString>("trap");
        // Each goes wrong if it finds what an earlier execution left.
        QTest::newRow("in the answer") << "c[row * n + column] = isnan(c[row * n + column]) ? sum : 0";
        QTest::newRow("in an input") << "c[row * n + column] = sum; ((global real*)a)[0] = 7";
    }
    void everyExecutionStartsAfresh() {
        QFETCH(QString, trap);
        const KernelSource kernel =
            stockWith("gemm/naive.cl", "c[row * n + column] = sum", trap.toStdString());
        const Point point = pointOf("gemm", "naive", "1", kernel, Timing::Sampled);
        VERIFY_STATUS(point, Status::Ok);
        QVERIFY(point.result.sampleSeconds.size() > 1);
    }

    /// As vload does, which saved kernels rely on.
    void loadTakesUnalignedPointersOfAnyTypeAndAddressSpace() {
        const KernelSource kernel{"mine.cl", R"(#define WIDTH 4
#include "common/real.cl"
constant uchar bytes[5] = {9, 0, 0, 1, 0};
kernel void add(int count, global const real* a, global const real* b, global real* sum) {
    local int words[5];
    for (int j = 0; j < 5 && get_local_id(0) == 0; ++j) {
        words[j] = j;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const int i = get_global_id(0);
    if (i < count) {
        const real own[5] = {9, 9, b[i], 9, 9};
        const real left = i + 4 <= count ? LOAD(a + i).x : LOAD(a + i - 3).w;
        sum[i] = left * LOAD(bytes + 1).z + LOAD(own + 1).y * LOAD(words + 1).x;
    }
})"};
        VERIFY_STATUS(pointOf("vector-add", "naive", "301", kernel), Status::Ok);
    }

    void theStockKernelBesideItIsTimedAlike() {
        const Environment withoutOclgrind(std::map<std::string, std::string>{{"SPEEDLAB_OCLGRIND", "/"}});
        Setup setup{.algorithm = "gemm", .on = {"opencl/naive", "opencl/local"}, .sizes = "20"};
        QVERIFY(!bench_.runOnce(setup).at(1).result.parameters.contains("guarded"));
        setup.kernels = {fieldKernel("skips-its-work.cl")};
        for (const Point& point : bench_.runOnce(setup)) {
            VERIFY_STATUS(point, Status::Ok);
            QVERIFY(point.result.parameters.contains("guarded"));
        }
    }

    void anOverrunNamesTheBufferAndTheIndices() {
        for (const Precision precision : {Precision::F32, Precision::F64}) {
            const Point point =
                pointOf("vector-add", "naive", "1000", fieldKernel("overrun.cl"), Timing::Once, precision);
            VERIFY_STATUS(point, Status::Wrong);
            QCOMPARE(
                point.result.message,
                "the kernel writes past the end of sum: at indices 1000 to 1023, and sum has 1000 elements");
        }
    }

    void strayWritesAreCaught_data() {
        QTest::addColumn<QString>("account");
        QTest::newRow("c[-1] = 0") << "before the start of c: at index -1,";
        QTest::newRow("c[m * n + 5] += 1") << "past the end of c: at index 405,";
        QTest::newRow("((global real*)b)[k * n] = a[m * k]") << "past the end of b: at index 400,";
    }
    void strayWritesAreCaught() {
        QFETCH(QString, account);
        const std::string stray = fmt::format("{}; real sum", QTest::currentDataTag());
        const Point point = pointOf("gemm", "naive", "20", stockWith("gemm/naive.cl", "real sum", stray));
        VERIFY_STATUS(point, Status::Wrong);
        VERIFY_CONTAINS(point.result.message, account);
    }

    void aKernelThatIsRightOnlyOnSquaresGetsAWarning() {
        const Point point = pointOf("gemm", "naive", "64", fieldKernel("square-only.cl"));
        VERIFY_STATUS(point, Status::Ok);
        VERIFY_CONTAINS(warningsOf(point), "fails at other sizes");

        QCOMPARE(resultFromJson(toJson(point.result)).warnings, point.result.warnings);
        VERIFY_CONTAINS(resultsToCsv({point.result}, CsvStyle::Plain), "fails at other sizes");
        Result slower = pointOf("gemm", "naive", "64", {"fine.cl", editableKernel("gemm/naive.cl")}).result;
        QVERIFY(slower.warnings.empty());
        slower.computeSeconds = 100;
        QCOMPARE(winnerSentence({point.result, slower}), "");
    }

    void aKernelThatNeedsMultiplesOfFourGetsAWarning() {
        const Point point =
            pointOf("gemm", "naive", "64", stockWith("gemm/naive.cl", "p < k;", "p < k / 4 * 4;"));
        VERIFY_STATUS(point, Status::Ok);
        VERIFY_CONTAINS(warningsOf(point), "at 1 its status is wrong");
    }

    void aDotProductThatDropsOneTermIsCaught() {
        const Point point =
            pointOf("dot", "naive", "1000000", stockWith("dot/naive.cl", "< count", "< count - 1"));
        QVERIFY(point.result.status == Status::Wrong || !point.result.warnings.empty());
    }

    void withoutOclgrindItIsSaidThatRacesWereNotLookedFor() {
        const Point point = pointOf("gemm", "local", "64", fieldKernel("race.cl"));
        QCOMPARE(raceCheckGap(point.result), "races were not looked for: Oclgrind is not installed");
    }

    void aMissingBarrierIsNamedWithItsLines() {
        if (oclgrindDriver().empty()) {
            QSKIP("Oclgrind is not installed");
        }
        const std::vector<Point> points = bench_.runOnce(
            {.algorithm = "gemm",
             .on = {"opencl/local"},
             .sizes = "32,64",
             .kernels = {fieldKernel("race.cl"), {"fine.cl", editableKernel("gemm/local.cl")}}});
        for (const std::size_t racing : {0, 2}) {
            VERIFY_CONTAINS(warningsOf(points.at(racing)),
                            "data race in local memory at line 7 and line 10 of race.cl");
            QCOMPARE(warningsOf(points.at(racing + 1)), "");
        }
    }

    void oclgrindsReportsBecomeSentences() {
        const std::string read = "\nInvalid read of size 4 at global memory address 0x1\n\tKernel: add\n"
                                 "\tAt line 4 (column 15) of a b.cl:\n\t  text\n\t\n";
        const std::vector<Fault> findings =
            faultsIn(read + read +
                     "\nWork-group divergence detected (barrier)\n\tAt line 9 (column 1) of a b.cl:\n\t  x\n"
                     "\nOclgrind: 3 errors generated - suppressing further errors\n");
        QCOMPARE(findings.size(), 2);
        QCOMPARE(findings[0].summary, "a read out of bounds in global memory at line 4 of a b.cl");
        VERIFY_CONTAINS(findings[1].summary, "barrier divergence at line 9 of a b.cl");
    }
};

QTEST_GUILESS_MAIN(CarelessKernelsTest)
#include "careless_kernels_test.moc"
