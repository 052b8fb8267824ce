#include "planning/suites/suite.h"

#include "problem/catalogue.h"
#include "report/comparison.h"
#include "report/suite_tables.h"
#include "support/sample_results.h"
#include "support/scratch_folder.h"

#include <random>

using namespace speedlab;
using namespace speedlab::testing;

namespace {

using Words = std::vector<std::string>;

/// The host, and OpenCL cards without f64. Each offers its usual variants of every algorithm.
Inventory machineWith(int cards) {
    Inventory inventory;
    inventory.devices.push_back({"host", "Processor", "host", "", "cpu", ""});
    for (int card = 0; card < cards; ++card) {
        inventory.devices.push_back(
            {fmt::format("opencl:0.{}", card), "Card", "opencl", "", "gpu", "", false});
    }
    for (const Algorithm& algorithm : catalogue()) {
        inventory.variants.push_back({"host", algorithm.id, "serial", ""});
        inventory.variants.push_back({"opencl", algorithm.id, "naive", ""});
        inventory.variants.push_back({"opencl", algorithm.id, "tuned", ""});
    }
    return inventory;
}

std::string suiteOf(const std::string& runs) {
    return R"({"format": "speedlab-suite", "version": 1, "title": "T", "runs": [)" + runs + "]}";
}

SuiteRun randomRun(std::mt19937& random) {
    SuiteRun run{{"gemm"}};
    Setup& setup = run.setup;
    const auto maybe = [&random]<typename T>(T& field, const std::type_identity_t<T>& value) {
        if (random() % 2 == 0) {
            field = value;
        }
    };
    maybe(setup.on, {"host/serial", "opencl"});
    maybe(setup.sizes, fmt::format("{},8..64", 1 + random() % 999));
    maybe(setup.inputs, {namedInput("/data/a.mtx"), namedInput("/elsewhere/b c.csv")});
    maybe(setup.each, {namedInput("/data/suites/d.npy")});
    maybe(setup.precision, Precision::U32);
    maybe(setup.settings, {{"tile", std::to_string(random())}, {"fill", "#00ff00"}});
    maybe(setup.baseline, "opencl/naive");
    maybe(setup.timing, Timing::Once);
    maybe(setup.budgetSeconds, static_cast<double>(1 + random()) / 7);
    maybe(setup.timeoutSeconds, 5);
    maybe(setup.seed, random());
    maybe(setup.rounds, 3);
    maybe(setup.kernels, {namedKernel("/data/suites/mine.cl")});
    maybe(run.title, "\"Ü\" <b>");
    maybe(run.notes, "one\ntwo");
    maybe(run.chart, "rate");
    maybe(run.remotes, {"127.0.0.1:7000"});
    maybe(run.outputs, {{"u", "/data/suites/u.npy"}, {"", "/data/suites/a=b.npy"}});
    maybe(run.exports, {"/data/t.csv"});
    maybe(run.published, Published{"A", "H", "N", {"8", "S"}, {{"z", {0.5, Figure()}}, {"a", {1, 2}}}});
    maybe(run.inShortForm, false);
    return run;
}

} // namespace

class SuiteTest : public QObject {
    Q_OBJECT

private slots:
    void builtInsPlanOnAnyMachine_data() {
        QTest::addColumn<QString>("name");
        for (const char* name :
             {"lecture", "patterns", "scorecard", "classic-rotate", "classic-vector-add", "classic-bidiag",
              "classic-cg", "classic-gemm", "classic-directives", "classic-kernels"}) {
            QTest::newRow(name) << name;
        }
    }

    void builtInsPlanOnAnyMachine() {
        QFETCH(const QString, name);
        const Suite whole = loadSuite(name.toStdString());
        QVERIFY(!whole.notes.empty() && whole.shortSeconds > 0 && whole.shortSeconds < whole.expectedSeconds);
        for (const Suite& suite : {whole, shortFormOf(whole)}) {
            QVERIFY(!suite.runs.empty());
            for (const SuiteRun& run : suite.runs) {
                for (const int cards : {0, 1}) {
                    SuitePlan planned;
                    QCOMPARE(
                        asQString(refusalOf([&] { planned = makeSuitePlan(run.setup, machineWith(cards)); })),
                        "");
                    QVERIFY(planned.plan.pointCount() + planned.absent.size() >= run.setup.on.size() - 1);
                }
            }
        }
    }

    void theScorecardCoversTheCatalogue() {
        const Suite suite = loadSuite("scorecard");
        for (const Algorithm& algorithm : catalogue()) {
            QCOMPARE(std::ranges::count(suite.runs, algorithm.id,
                                        [](const SuiteRun& run) { return run.setup.algorithm; }),
                     1);
        }
    }

    void absentSeriesBecomeSkippedRows() {
        Setup setup{"gemm", {"cuda/naive", "host/serial", "opencl/local", "opencl+opencl/tuned"}, "8,16"};
        setup.settings = {{"tile", "8"}};
        setup.baseline = "cuda/naive";
        const auto [plan, absent] = makeSuitePlan(setup, machineWith(1));
        QCOMPARE(plan.pointCount(), 2U);
        QCOMPARE(plan.baseline, "host/serial");
        VERIFY_CONTAINS(plan.notes.at(0), "the baseline cuda/naive is absent");
        QCOMPARE(absent.size(), 6U);
        QCOMPARE(std::ranges::count(absent, Status::Skipped, &Result::status), 6);
        QCOMPARE(absent[0].series(), "cuda/naive");
        VERIFY_CONTAINS(absent[0].message, "no cuda device");
        VERIFY_CONTAINS(absent[1].message, "'local'");
        VERIFY_CONTAINS(absent[2].message, "needs two OpenCL devices");

        const SuitePlan nothing = makeSuitePlan({"gemm", {"cuda"}, "8"}, machineWith(0));
        QCOMPARE(nothing.plan.pointCount(), 0U);
        QCOMPARE(nothing.absent.size(), 1U);

        setup = {"gemm", {"host/serial"}, "8"};
        setup.settings = {{"tiel", "8"}};
        VERIFY_CONTAINS(refusalOf([&] { makeSuitePlan(setup, machineWith(1)); }), "unknown parameter 'tiel'");
    }

    void opensAVersion1FileWhole() {
        const Suite suite = loadSuite(testFile("fixtures/suite-v1.json"));
        QCOMPARE(suite.title, "Version 1");
        QVERIFY(suite.summary == Suite::Summary::Scorecard && suite.expectedSeconds == 2 &&
                suite.shortSeconds == 1);
        QCOMPARE(commandLineOf(suite.runs.at(0).setup),
                 "speedlab run rotate --on host/serial --on opencl/naive --size 16..64 --precision f32 --set "
                 "angle=45 "
                 "--set filter=nearest --baseline opencl/naive --budget 0.05 --timeout 30 --seed 7");
        const SuiteRun& first = suite.runs[0];
        QCOMPARE((Words{first.title, first.notes, first.chart, first.chartSize}),
                 (Words{"Turning", "Look.", "time", "800x600"}));
        QVERIFY((first.published ==
                 Published{
                     "Author, 2000", "a card", "With compiling.", {"16", "32"}, {{"old", {0.5, Figure()}}}}));
        const SuiteRun& second = suite.runs.at(1);
        QCOMPARE(second.setup.each.at(0).path, testFile("fixtures/a.csv"));
        QCOMPARE(second.setup.inputs.at(0).path, testFile("fixtures/b.csv"));
        QCOMPARE(toText(second.outputs.at(0)), "product=" + testFile("fixtures/c.csv"));
        QCOMPARE(second.exports, Words{testFile("fixtures/times.csv")});
        QCOMPARE(second.setup.timing, Timing::Once);

        const Suite brief = shortFormOf(suite);
        QCOMPARE(brief.runs.size(), 1U);
        QCOMPARE(brief.runs[0].setup.sizes, "16");
    }

    void roundTripsEveryKey() {
        for (unsigned seed = 0; seed < 100; ++seed) {
            std::mt19937 random(seed);
            const Suite suite{"",
                              "Title",
                              "Notes",
                              3,
                              1,
                              seed % 2 == 0 ? Suite::Summary::Scorecard : Suite::Summary::None,
                              {randomRun(random)}};
            const std::string text = suiteToJson(suite, "/data/suites");
            QVERIFY(text.find("/data") == std::string::npos);
            const Suite read = suiteFromJson(text, "/data/suites");
            QCOMPARE(suiteToJson(read, "/data/suites"), text);
            const SuiteRun& before = suite.runs[0];
            const SuiteRun& after = read.runs.at(0);
            QCOMPARE(commandLineOf(after.setup), commandLineOf(before.setup));
            QCOMPARE((Words{after.title, after.notes, after.chart}),
                     (Words{before.title, before.notes, before.chart}));
            QVERIFY(after.published == before.published && after.inShortForm == before.inShortForm);
            QVERIFY(after.exports == before.exports && after.remotes == before.remotes &&
                    after.outputs.size() == before.outputs.size());
        }
    }

    void savesAndLoadsAFile() {
        const ScratchFolder folder;
        saveSuite(folder.path("mine.json"), loadSuite("classic-gemm"));
        const Suite suite = loadSuite(folder.path("mine.json"));
        QCOMPARE(suite.name, "mine");
        QCOMPARE(suiteToJson(suite, ""), suiteToJson(loadSuite("classic-gemm"), ""));
    }

    void refusesDamagedAndForeignFiles() {
        const ScratchFolder folder;
        const auto gemm = [](const std::string& keys) {
            return suiteOf(R"({"algorithm": "gemm", )" + keys + "}");
        };
        const std::vector<std::pair<std::string, std::string>> cases{
            {"{", "not a whole suite file"},
            {R"({"format": "speedlab-results", "version": 1})", "this is not a Speedlab suite file"},
            {R"({"format": "speedlab-suite", "version": 2})",
             "this suite file has format version 2, from a newer"},
            {suiteOf(""), R"("runs" must be a list of one run or more)"},
            {suiteOf(R"({"algorithm": "gemm"}, {})"), R"(run 2: it must be an object with an "algorithm")"},
            {gemm(R"("sizes": 8)"), "run 1: unknown key 'sizes'"},
            {gemm(R"("size": "8..")"), R"(run 1: "size": )"},
            {gemm(R"("on": [true])"), R"(run 1: "on": type must be string)"},
            {gemm(R"("budget": -1)"), R"(run 1: "budget": it must be a positive number)"},
            {gemm(R"("seed": 0.5)"), R"(run 1: "seed": the seed must be a whole number)"},
            {gemm(R"("published": {"author": "", "hardware": "", "sizes": [8], "seconds": {"x": []}})"),
             R"(run 1: "published": 'x' must have a time or null for each size)"}};
        for (const auto& [text, cause] : cases) {
            const std::string path = folder.write("s.json", text);
            VERIFY_CONTAINS(refusalOf([&path] { loadSuite(path); }), "s.json: " + cause);
        }
        VERIFY_CONTAINS(refusalOf([] { loadSuite("lectrue"); }), "built-in suites: lecture");
    }

    void setsPublishedTimesBesideOurs() {
        const TextTable table =
            publishedBeside({"A. Uthor, 2013", "a card", "", {"8x8", "16"}, {{"GPU", {Figure(), 1.5}}}},
                            {timedRow("host", "serial", 0.25, "8x8x8")});
        VERIFY_CONTAINS(table.caption, "A. Uthor, 2013, on a card");
        QCOMPARE(table.rows.at(0), (Words{"here: host/serial", "250 ms", ""}));
        QCOMPARE(table.rows.at(1), (Words{"historical: GPU", "", "1.5 s"}));
    }

    void scoresEachDeviceByItsFastestVariant() {
        std::vector<Result> rows;
        for (const auto& [size, seconds] :
             {std::pair("8", 0.5), std::pair("16", 0.125), std::pair("32", 0.001)}) {
            rows.insert(rows.end(),
                        {timedRow("host", "serial", 1, size), timedRow("host", "openmp", 0.5, size),
                         timedRow("opencl:0.0", "tuned", seconds, size)});
        }
        rows.back().status = Status::Wrong;
        rows[2].gflops = 12;
        rows.push_back(timedRow("openacc:0", "directives", 1, "8"));
        applyBaseline(rows, "host/serial");
        const TextTable table = scorecardOf(rows);
        QCOMPARE(table.headings, (Words{"case", "Host", "Card", "Card (OpenACC)"}));
        QCOMPARE(table.rows.at(0).at(2), "2.00× (12.0 GFLOP/s)");
        QCOMPARE(table.rows.at(2).at(2), "✕ tuned: wrong");
        QCOMPARE(table.rows.at(3), (Words{"geometric mean of 2", "2.00×", "4.00×", ""}));

        rows.push_back(timedRow("host", "library", 0.001, "8"));
        rows.back().status = Status::Wrong;
        QVERIFY(!table.faults.contains({0, 1}) && scorecardOf(rows).faults.contains({0, 1}));
        VERIFY_CONTAINS(scorecardOf(rows).rows.at(0).at(1), "✕ library: wrong · 2.00×");

        const TextTable stopped = scorecardOf(rows, true);
        VERIFY_CONTAINS(stopped.caption, "Unfinished");
        QCOMPARE(stopped.rows.size(), 3U);
        rows[2].machine = "other";
        QCOMPARE(scorecardOf(rows).headings.at(2), "other: Card");
        QCOMPARE(scorecardOf(rows).headings.size(), 5U);
    }
};

QTEST_APPLESS_MAIN(SuiteTest)
#include "suite_test.moc"
