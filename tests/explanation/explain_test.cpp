#include "cli/program.h"
#include "core/base/text.h"
#include "explanation/explanation_json.h"
#include "explanation/explanation_plan.h"
#include "explanation/presentation.h"
#include "explanation/traffic.h"
#include "support/running.h"
#include "support/testing.h"

#include <QThread>

#include <thread>

using namespace speedlab;
using namespace speedlab::testing;

#define SKIP_WITHOUT_PLUGIN()                                                                                \
    if (oclgrindPlugin().empty()) {                                                                          \
        QSKIP("the plug-in for Oclgrind was not built");                                                     \
    }

namespace {

/// Lines are found by the words in their comments.
int lineOf(const std::string& source, const std::string& words) {
    const std::size_t place = source.find(words);
    if (place == std::string::npos) {
        throw Error("'{}' is not in the source", words);
    }
    return 1 + static_cast<int>(std::ranges::count(source.substr(0, place), '\n'));
}

std::string gemmWith(const std::string& body) {
    return "#include \"common/real.cl\"\n"
           "__attribute__((noinline)) real fetch(global const real* from, int i) { return from[i]; } // "
           "fetched\n"
           "kernel void gemm(int m, int n, int k, global const real* a, global const real* b, global real* "
           "c) {\n"
           "const int column = get_global_id(0), row = get_global_id(1);\n"
           "const int i = get_local_id(0) + get_local_size(0) * get_local_id(1);\n" +
           body + "\n}\n";
}

const std::string product = "if (row >= m || column >= n) return;\n"
                            "real sum = 0;\n"
                            "for (int p = 0; p < k; ++p) sum += a[row * k + p] * b[p * n + column];\n";
const std::string store = "c[row * n + column] = sum;\n";

/// One work-group of two warps does all the work.
const std::string patterns = gemmWith(R"(
    local real t[1024];
    local real4 quads[128];
    local int counters[8];
    if (get_group_id(0) + get_group_id(1) > 0) return;
    real v = a[i];                                      // adjacent
    v += a[i + 65];                                     // shifted
    v += a[8 * i + 512];                                // strided
    v += b[0];                                          // broadcast
    const real4 quad = vload4(i + 1, b + 4);            // vector
    t[2 * i] = v;                                       // every second word
    quads[2 * i] = quad;                                // every second vector
    barrier(CLK_LOCAL_MEM_FENCE);
    v += t[i % 32 * 32];                                // one bank
    v += t[i % 32 * 33 % 1024];                         // padded
    v += t[k];                                          // one word
    v += dot(quads[i], quad);                           // adjacent vectors
    if (i % 4 == 0) v += b[i + 1024];                   // every fourth lane
    for (int j = 0; j <= i % 32 / 8; ++j)
        v += b[2048 + 64 * j + i];                      // unequal loops
    for (int step = 0; step < k / 32; ++step) {
        if (i % 2 == step) v += b[3072 + i];            // taking turns
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (i % 32 < 16) v *= fetch(a, i); else v += fetch(a, 4 * i) + b[3500];
    atomic_inc(counters + i / 8);                       // atomic
    printf("");
    c[i] = v;)");

} // namespace

class ExplainTest : public QObject {
    Q_OBJECT

    ExplanationPlan planFor(Setup setup, const std::string& variant = "naive") const {
        setup.timeoutSeconds = 300;
        return makeExplanationPlan(setup, variant, bench_.inventory);
    }

    Counts counted(const Setup& setup, const std::string& variant = "naive") const {
        ExplanationPlan plan = planFor(setup, variant);
        plan.races = plan.uninitialised = std::nullopt;
        const Explanation explanation = explain(plan, bench_.stop);
        if (!explanation.counts) {
            throw Error("{}", dumped(toJson(explanation)));
        }
        return *explanation.counts;
    }

    Explanation explained(const std::string& source, const std::string& size = "19x17x5") const {
        ExplanationPlan plan =
            planFor({.algorithm = "gemm", .sizes = size, .kernels = {{"/class/mine.cl", source}}});
        plan.traffic.reset();
        return explain(plan, bench_.stop);
    }

    static QStringList hintsOf(const Counts& counts) {
        QStringList kinds;
        for (const Hint& hint : counts.hints) {
            kinds << asQString(toText(hint.kind));
        }
        kinds.removeDuplicates();
        return kinds;
    }

    Bench bench_;

private slots:
    void initTestCase() {
        if (oclgrindDriver().empty()) {
            QSKIP("Oclgrind is not installed");
        }
    }

    void eachPatternCostsWhatItDoesOnPaper() {
        SKIP_WITHOUT_PLUGIN();
        const Counts counts = counted({.algorithm = "gemm",
                                       .sizes = "64",
                                       .settings = {{"group-x", "32"}, {"group-y", "2"}},
                                       .kernels = {{"/class/mine.cl", patterns}}});
        const auto lines = trafficByLine(counts.trace);
        const auto at = [&lines](const char* words) {
            return lines.at({"/class/mine.cl", lineOf(patterns, std::string("// ") + words + "\n")});
        };
        QCOMPARE(at("adjacent").globalLoadBytes, 64 * 4);
        QCOMPARE(at("adjacent").coalescing(), 1.0);
        QCOMPARE(at("adjacent").activeLanes(), 1.0);
        QVERIFY(!at("adjacent").bankConflictWays());
        QCOMPARE(at("shifted").coalescing(), 4.0 / 5);
        QCOMPARE(at("strided").sectors, 64);
        QCOMPARE(at("strided").coalescing(), 4.0 / 32);
        QCOMPARE(at("broadcast").sectors, 2);
        QCOMPARE(at("broadcast").coalescing(), 4.0 / 32);
        QCOMPARE(at("vector").globalLoadBytes, 64 * 16);
        QCOMPARE(at("vector").coalescing(), 1.0);

        QCOMPARE(at("every second word").localStoreBytes, 64 * 4);
        QCOMPARE(at("every second word").bankConflictWays(), 2.0);
        QVERIFY(!at("every second word").coalescing());
        QCOMPARE(at("one bank").bankConflictWays(), 32.0);
        QCOMPARE(at("one bank").bankConflicts, 2 * 31);
        QCOMPARE(at("padded").bankConflictWays(), 1.0);
        QCOMPARE(at("one word").bankConflictWays(), 1.0);
        QCOMPARE(at("adjacent vectors").bankConflictWays(), 1.0);
        QCOMPARE(at("every second vector").bankConflictWays(), 2.0);

        QCOMPARE(at("every fourth lane").activeLanes(), 0.25);
        QCOMPARE(at("unequal loops").activeLanes(), (32 + 24 + 16 + 8) / 128.0);
        QCOMPARE(at("taking turns").activeLanes(), 0.5);
        // Two calls are two accesses, though they share an instruction.
        QCOMPARE(at("fetched").activeLanes(), 0.5);
        QCOMPARE(at("atomic").atomics(), 64);
        QCOMPARE(at("atomic").atomicConflictWays(), 8.0);
        QCOMPARE(counts.trace.barriers, 3);
        QVERIFY(!lines.contains({"/class/mine.cl", lineOf(patterns, "printf")}));
    }

    void eachStepOfGemmMendsTheOneBefore() {
        SKIP_WITHOUT_PLUGIN();
        const Counts naive = counted({.algorithm = "gemm"});
        const Counts local = counted({.algorithm = "gemm"}, "local");
        const Counts registers = counted({.algorithm = "gemm"}, "registers");
        QCOMPARE(toText(naive.size), "128x128x16");
        const std::int64_t twoForEachProduct = std::int64_t{2} * 128 * 128 * 16 * 4;
        QCOMPARE(totalTraffic(naive.trace).globalLoadBytes, twoForEachProduct);
        QCOMPARE(totalTraffic(naive.trace).globalStoreBytes, 128 * 128 * 4);
        QCOMPARE(totalTraffic(local.trace).globalLoadBytes, twoForEachProduct / 16);
        QCOMPARE(totalTraffic(local.trace).localLoadBytes, twoForEachProduct);
        QCOMPARE(totalTraffic(registers.trace).globalLoadBytes, twoForEachProduct / 128);
        QCOMPARE(totalTraffic(registers.trace).localLoadBytes, twoForEachProduct / 8);
        QCOMPARE(local.trace.barriers, 8 * 8 * 2);
        QCOMPARE(hintsOf(naive), QStringList{"global-reloads"});
        QCOMPARE(hintsOf(local), QStringList{"local-reloads"});
        QVERIFY(!hintsOf(registers).join(' ').contains("reloads"));
        QCOMPARE(contrast(naive, local).front().measure, "global loads");
        QCOMPARE(contrast(naive, local).front().change, "fell 16×");

        // At side N the algorithm's own intensity is N / 6, and a kernel with tiles of side T comes to
        // 1 / (4 / T + 2 / N).
        QVERIFY(std::abs(*naive.intensityAt(4096.0 / 6) - 0.25) < 0.001);
        QVERIFY(std::abs(*local.intensityAt(4096.0 / 6) - 4) < 0.02);
        QVERIFY(std::abs(*registers.intensityAt(4096.0 / 6) - 31.5) < 1);
    }

    void aTileCoalescesTheTransposeAndPaddingEndsItsConflicts() {
        SKIP_WITHOUT_PLUGIN();
        const Counts naive = counted({.algorithm = "transpose"});
        const Counts local = counted({.algorithm = "transpose"}, "local");
        const Counts padded = counted({.algorithm = "transpose"}, "padded");
        QCOMPARE(hintsOf(naive), QStringList{"uncoalesced"});
        QCOMPARE(hintsOf(local), QStringList{"bank-conflicts"});
        QVERIFY(padded.hints.empty());
        QCOMPARE(totalTraffic(local.trace).coalescing(), 1.0);
        QCOMPARE(trafficOf(local.trace.sites[local.hints.front().site]).bankConflictWays(), 32.0);
        QCOMPARE(totalTraffic(padded.trace).bankConflicts, 0);
    }

    void eachStepOfTheReductionMendsTheOneBefore() {
        SKIP_WITHOUT_PLUGIN();
        const Counts naive = counted({.algorithm = "reduce"});
        const Counts sequential = counted({.algorithm = "reduce"}, "sequential");
        QCOMPARE(hintsOf(naive), QStringList{"divergence"});
        QCOMPARE(hintsOf(counted({.algorithm = "reduce"}, "strided")), QStringList{"bank-conflicts"});
        QVERIFY(sequential.hints.empty());
        // Both launches count, once each: the elements, and then a partial sum for each group of 256.
        QCOMPARE(naive.trace.launches, 2);
        const auto elements = static_cast<std::int64_t>(naive.size[0]);
        QCOMPARE(totalTraffic(naive.trace).globalLoadBytes, 4 * (elements + elements / 256));
        QVERIFY(2 * counted({.algorithm = "reduce"}, "tuned").trace.barriers < sequential.trace.barriers);
    }

    /// The optimiser makes one instruction of the first store and the loop's.
    void joinedStoresCountOnTheirOwnLines() {
        SKIP_WITHOUT_PLUGIN();
        std::map<int, std::int64_t> storedByLine;
        const Counts naive = counted({.algorithm = "reduce", .sizes = "256"});
        for (const SiteCounts& counts : naive.trace.sites) {
            if (counts.site.space == MemorySpace::Local && counts.site.kind == AccessKind::Store) {
                storedByLine[counts.site.place.line] += counts.bytes;
            }
        }
        QCOMPARE(storedByLine.size(), 2);
        QCOMPARE(storedByLine.begin()->second, 4 * 256);
        QCOMPARE(storedByLine.rbegin()->second, 4 * 255);
    }

    /// The figures are Nsight Compute's, for twins.cu on an H100.
    void theModelAgreesWithAGpu_data() {
        QTest::addColumn<int>("sectors");
        QTest::addColumn<int>("conflicts");
        QTest::newRow("transpose naive 67") << 852 + 2550 << 0;
        QTest::newRow("transpose local 64") << 512 + 512 << 3968;
        QTest::newRow("reduce strided 256") << 32 + 1 << 70 + 35;
        QTest::newRow("gemm registers 128x128x16") << 512 + 2048 << 64;
    }

    void theModelAgreesWithAGpu() {
        SKIP_WITHOUT_PLUGIN();
        const std::vector<std::string> words = split(QTest::currentDataTag(), ' ');
        const Traffic total =
            totalTraffic(counted({.algorithm = words[0], .sizes = words[2]}, words[1]).trace);
        QTEST(static_cast<int>(total.sectors), "sectors");
        QTEST(static_cast<int>(total.bankConflicts), "conflicts");
    }

    void faultsAreFoundAtTheirLines_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("description");
        const auto add = [](const char* name, const std::string& body) -> QTestData& {
            return QTest::newRow(name) << asQString(body);
        };
        add("a race", "local real t[256];\nt[i] = i; // here\nif (row < m && column < n) c[row * n + column] "
                      "= t[i ^ 1];")
            << "race" << "Data race in local memory, with line 8.";
        add("a race of two stores that the optimiser merges",
            "local real t[512];\nif (i & 1)\nt[i / 2] = a[0]; // here\nelse\nt[i / 2] = b[i % 3];\n"
            "barrier(CLK_LOCAL_MEM_FENCE);\nif (row < m && column < n) c[row * n + column] = t[i / 2];")
            << "race" << "Data race in local memory, with line 10.";
        add("an overrun", product + "c[row * n + column + 1] = sum; // here")
            << "out-of-bounds"
            << (oclgrindPlugin().empty() ? "Writes" : "Writes element 323 of c, which has 323.");
        add("an underrun", product + "sum += 0 * a[row - 1]; // here\n" + store)
            << "out-of-bounds"
            << (oclgrindPlugin().empty() ? "Reads" : "Reads element -1 of a, which has 95.");
        add("a barrier after a return", product + "barrier(CLK_LOCAL_MEM_FENCE); // here\n" + store)
            << "barrier-divergence" << "Only some work-items";
        add("a sum that is not set",
            "if (row >= m || column >= n) return;\nreal sum;\n"
            "for (int p = 0; p < k; ++p) sum += a[row * k + p] * b[p * n + column];\n"
            "c[row * n + column] = sum; // here")
            << "uninitialised" << "never set";
    }

    void faultsAreFoundAtTheirLines() {
        QFETCH(const QString, body);
        QFETCH(const QString, kind);
        QFETCH(const QString, description);
        const std::string source = gemmWith(body.toStdString());
        const Explanation explanation = explained(source);
        QVERIFY2(!explanation.faults.empty(), dumped(toJson(explanation)).c_str());
        const Fault& fault = explanation.faults.front();
        QCOMPARE(asQString(toText(fault.kind)), kind);
        QCOMPARE(fault.place.file, "/class/mine.cl");
        QCOMPARE(fault.place.line, lineOf(source, "// here"));
        VERIFY_CONTAINS(fault.description, description);
        QVERIFY(std::ranges::count_if(explanation.faults, &Fault::isCertain) <= 2);
        QCOMPARE(explanation.hasCertainFault(), kind != "uninitialised");
    }

    void aWrongAnswerIsMapped() {
        const Explanation explanation = explained(
            gemmWith(product + "if (row < 16) c[row * n + column] = sum + (row == 2 && column == 3);"));
        VERIFY_CONTAINS(explanation.wrongAnswer, "wrong at size 19x17x5");
        const ErrorMap& map = explanation.errorMap.value();
        VERIFY_CONTAINS(map.caption,
                        "52 of 19 x 17 elements are wrong, within rows 2 to 18 and columns 0 to 16");
        QCOMPARE(map.at(2, 3), ErrorMap::Cell::Wrong);
        QCOMPARE(map.at(3, 2), ErrorMap::Cell::Right);
        QCOMPARE(map.at(16, 0), ErrorMap::Cell::NotANumber);
        QCOMPARE(map.within({5, 5}).at(0, 0), ErrorMap::Cell::Wrong);
        QCOMPARE(map.within({5, 5}).at(1, 1), ErrorMap::Cell::Right);
    }

    void printfIsOfOneExecutionAndHasALimit() {
        const Explanation few =
            explained(gemmWith(product + store + R"(if (row == 1 && column < 2) printf("%d\n", column);)"));
        QCOMPARE(few.output, "0\n1\n");
        QVERIFY(few.faults.empty() && few.wrongAnswer.empty() && few.obstacle.empty());
        const Explanation flood = explained(
            gemmWith(product + store + R"(for (int j = 0; j < 20; ++j) printf("row %d of many\n", row);)"));
        QVERIFY(flood.output.starts_with("row 0 of many\n") && flood.output.size() < 20000);
        VERIFY_CONTAINS(flood.output, "the rest is left out");
    }

    void anEndlessKernelIsEnded() {
        const std::string source = gemmWith("for (volatile int spin = 1; spin > 0;) {} // here");
        ExplanationPlan plan = ExplanationPlan::faultsOnly(
            planFor({.algorithm = "gemm", .sizes = "4", .kernels = {{"mine.cl", source}}}).job);
        plan.seconds = 1;
        VERIFY_CONTAINS(explain(plan, bench_.stop).obstacle, "did not finish size 4 in Oclgrind within 1 s");
        plan.seconds = 1e5;
        std::atomic<bool> stop = false;
        const std::jthread user([&stop] {
            QThread::msleep(200);
            stop = true;
        });
        QCOMPARE(explain(plan, stop).obstacle, "it was stopped");
    }

    void theCommandPrintsAndJudges() {
        SKIP_WITHOUT_PLUGIN();
        Program speedlab;
        const Ending stock =
            speedlab("explain gemm --variant local --against naive --size 16 --format json --timeout 300");
        VERIFY_EXIT(stock, 0);
        QVERIFY(stock.json()["findings"].toArray().empty());
        QCOMPARE(stock.json()["totals"].toObject()["global_load_bytes"].toInt(), 2 * 16 * 16 * 4);
        QCOMPARE(stock.json()["against"].toObject()["totals"].toObject()["global_load_bytes"].toInt(),
                 2 * 16 * 16 * 16 * 4);
        QVERIFY(stock.json()["lines"].toArray().last().toObject()["bank_conflict_ways"].isNull());

        speedlab.write("stray.cl", gemmWith(product + "c[row * n + column + row / 4] = sum;"));
        const Ending stray = speedlab("explain gemm --kernel stray.cl --size 5 --timeout 300");
        VERIFY_EXIT(stray, 1);
        VERIFY_CONTAINS(stray.output, "stray.cl:9: Out of bounds");
        VERIFY_CONTAINS(stray.output, "?xxxx");

        speedlab.write("broken.cl", gemmWith("c[0] = total;"));
        const Ending broken = speedlab("explain gemm --kernel broken.cl --timeout 300");
        VERIFY_EXIT(broken, 1);
        VERIFY_CONTAINS(broken.errors, "broken.cl:6:8: error: use of undeclared identifier 'total'");
        VERIFY_EXIT(speedlab("explain gemm --variant library"), 2);
        VERIFY_EXIT(speedlab("explain nas-cg"), 2);

        speedlab.environment.insert("SPEEDLAB_OCLGRIND", "absent");
        const Ending without = speedlab("explain gemm");
        VERIFY_EXIT(without, 1);
        VERIFY_CONTAINS(without.errors, "Oclgrind is not installed");
        VERIFY_CONTAINS(without.errors, "SPEEDLAB_OCLGRIND names absent");
    }

    void theRooflineGetsEachKernelsOwnIntensity() {
        SKIP_WITHOUT_PLUGIN();
        const std::vector<Point> points = bench_.runOnce({.algorithm = "transpose",
                                                          .on = {"opencl/naive"},
                                                          .sizes = "64",
                                                          .timeoutSeconds = 300,
                                                          .countsTraffic = true});
        QVERIFY(!points.front().result.values.contains(countedIntensityKey));
        const std::vector<Point> sums = bench_.runOnce({.algorithm = "gemm",
                                                        .on = {"host/serial", "opencl/naive"},
                                                        .sizes = "64",
                                                        .timeoutSeconds = 300,
                                                        .countsTraffic = true});
        QVERIFY(!sums[0].result.values.contains(countedIntensityKey));
        QVERIFY(std::abs(numberOf(sums[1].result.values, countedIntensityKey) - 0.25) < 0.01);
    }
};

QTEST_GUILESS_MAIN(ExplainTest)
#include "explain_test.moc"
