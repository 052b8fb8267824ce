#include "comparing/best_rates.h"
#include "comparing/comparison_text.h"
#include "comparing/references.h"
#include "comparing/repetition.h"
#include "planning/parameter_sweep.h"
#include "report/charts/chart_model.h"
#include "report/charts/finding.h"
#include "report/comparison.h"
#include "support/sample_results.h"
#include "support/testing.h"

using namespace speedlab;
using namespace speedlab::testing;

namespace {

ResultSet deskRun(const std::vector<Result>& rows) {
    return savedOn("desk", "Processor", rows);
}

Result rowOnCard(const std::string& id, const std::string& name, double seconds) {
    Result row = timedRow(id, "tuned", seconds);
    row.deviceName = row.deviceLabel = name;
    return row;
}

Device listedDevice(const std::string& id, const std::string& name, const std::string& type) {
    return {.id = id,
            .name = name,
            .backend = id.substr(0, id.find(':')),
            .platform = "",
            .type = type,
            .driver = ""};
}

/// A host, and one card whose `local` takes a tile.
Inventory inventoryWithTiles() {
    Inventory inventory;
    inventory.devices = {listedDevice("host", "Processor", "cpu"), listedDevice("opencl:3.0", "Mine", "gpu")};
    inventory.variants = {{.backend = "host", .algorithm = "gemm", .name = "serial", .summary = ""},
                          {.backend = "opencl",
                           .algorithm = "gemm",
                           .name = "local",
                           .summary = "",
                           .parameters = {Parameter::tunable("tile", "", {8, 16})}},
                          {.backend = "opencl", .algorithm = "gemm", .name = "tuned", .summary = ""}};
    return inventory;
}

Result sweptTileRow(std::int64_t tile, double seconds) {
    Result row = timedRow("opencl:0.0", "local", seconds);
    row.parameters["tile"] = tile;
    row.parameters[setByUserKey] = std::string("tile");
    markSwept(row, SweptValue{"tile", tile});
    return row;
}

} // namespace

class ComparingTest : public QObject {
    Q_OBJECT

private slots:
    void verdictsNeedTheThresholdAndTheQuartiles() {
        const Result before = timedRow("host", "serial", 1);
        const auto verdictOn = [&before](const Result& after, double threshold = defaultThreshold) {
            return changes.nameOf(judgePair(before, after, threshold).change);
        };
        QCOMPARE(verdictOn(timedRow("host", "serial", 1.04)), "same");
        QCOMPARE(verdictOn(timedRow("host", "serial", 1.06)), "slower");
        QCOMPARE(verdictOn(timedRow("host", "serial", 0.9)), "faster");
        Result after = timedRow("host", "serial", 1.4);
        QCOMPARE(*judgePair(before, after, defaultThreshold).ratio, 1 / 1.4);
        QCOMPARE(verdictOn(after, 0.5), "same");
        after.computeQ1Seconds = 1.005;
        QCOMPARE(verdictOn(after), "unclear");

        after.sampleSeconds = {1.1};
        after.computeSeconds = after.computeQ1Seconds = after.computeQ3Seconds = 1.1;
        QCOMPARE(verdictOn(after), "unclear");
        after.status = Status::Wrong;
        QCOMPARE(verdictOn(after), "broken");
        QCOMPARE(judgePair(after, before, defaultThreshold).change, Change::Unclear);
        after.status = Status::Skipped;
        QCOMPARE(verdictOn(after), "unclear");
    }

    void namesWhatChanged() {
        Result before = timedRow("opencl:0.0", "local", 1);
        Result after = timedRow("opencl:0.0", "local", 4);
        before.driver = "1.0";
        after.driver = "2.0";
        before.parameters["tile"] = std::int64_t{16};
        after.parameters["tile"] = std::int64_t{2};
        const RunComparison comparison = compareRuns(
            deskRun({timedRow("host", "serial", 2), before, timedRow("host", "serial", 9, "128")}),
            deskRun({timedRow("host", "serial", 2), after}));
        QCOMPARE(*comparison.geometricMean(), 0.5);
        QCOMPARE(comparison.onlyOlder.size(), 1);
        VERIFY_CONTAINS(comparisonSummary(comparison), "1 slower, 1 same, of 2 points");
        const std::vector<std::string> lines = differenceLines(comparison, 9);
        QCOMPARE(lines.size(), 2);
        VERIFY_CONTAINS(lines[0], "1.0 → 2.0");
        QCOMPARE(lines[1], "Changed tile of gemm/local: 16 → 2");
    }

    void devicesAreKnownByNameAndAmongTwinsByOrder() {
        ResultSet before = deskRun({rowOnCard("opencl:0.0", "A", 1), rowOnCard("opencl:0.1", "A", 2),
                                    rowOnCard("opencl:1.0", "B", 3)});
        before.origins[0].devices = {listedDevice("opencl:0.0", "A", "gpu"),
                                     listedDevice("opencl:0.1", "A", "gpu")};
        ResultSet after = deskRun({rowOnCard("opencl:0.0", "B", 3), rowOnCard("opencl:1.1", "A", 2)});
        after.origins[0].devices = {listedDevice("opencl:1.0", "A", "gpu"),
                                    listedDevice("opencl:1.1", "A", "gpu")};
        const RunComparison comparison = compareRuns(before, after);
        QCOMPARE(comparison.countOf(Change::Same), 2);
        QCOMPARE(comparison.onlyOlder.at(0).device, "opencl:0.0");
    }

    void otherMachinesPairTheirBestDevices() {
        const RunComparison comparison =
            compareRuns(savedOn("server", "Big",
                                {rowOnCard("opencl:0.0", "Slow", 8), rowOnCard("opencl:1.0", "Fast", 1)}),
                        deskRun({rowOnCard("opencl:0.0", "Mine", 4)}));
        QCOMPARE(comparison.pairs.size(), 1);
        QCOMPARE(*comparison.pairs[0].ratio, 0.25);
        QCOMPARE(seriesNameOf(comparison.pairs[0]), "Fast → Mine · tuned");
    }

    void saysWhyNothingPairs() {
        Result turned = timedRow("host", "serial", 1);
        turned.algorithm = "rotate";
        const auto reasonAgainst = [&turned](const auto& change) {
            Result other = turned;
            change(other);
            const RunComparison comparison = compareRuns(deskRun({turned}), deskRun({other}));
            return comparison.pairs.empty() ? whyNothingPairs(comparison, {"a", "b"}) : "";
        };
        VERIFY_CONTAINS(reasonAgainst([](Result& row) { row.algorithm = "dot"; }), "algorithms differ");
        VERIFY_CONTAINS(reasonAgainst([](Result& row) { row.size = "128"; }),
                        "a has rotate at 64. b has rotate at 128");
        VERIFY_CONTAINS(reasonAgainst([](Result& row) { row.parameters["angle"] = 45.0; }), "angle=45");
        VERIFY_CONTAINS(reasonAgainst([](Result& row) { row.variant = "openmp"; }), "series differ");
        QCOMPARE(reasonAgainst([](Result& row) { row.size = "64x64"; }), "");
    }

    void bestRatesIgnoreSizesAndWrongAnswers() {
        std::vector<Result> rows{timedRow("host", "serial", 1), timedRow("host", "openmp", 1, "128"),
                                 timedRow("opencl:0.0", "tuned", 1, "512"),
                                 timedRow("opencl:0.0", "naive", 1)};
        rows[0].gflops = 5;
        rows[1].gflops = 500;
        rows[2].gflops = 2000;
        rows[3].gflops = 9000;
        rows[3].status = Status::Wrong;
        const BestRates best = bestRatesOf(rows);
        QCOMPARE(best.table.rows.at(0),
                 (std::vector<std::string>{"gemm f32", "500 GFLOP/s", "2.00 TFLOP/s"}));
        QCOMPARE(best.cells.at({0, 1}).first, 0.25);
    }

    void repeatsWhatWasTypedAndNotWhatWasTuned() {
        Result tuned = timedRow("opencl:0.0", "local", 1);
        tuned.parameters["tile"] = std::int64_t{32};
        tuned.parameters["seed"] = std::int64_t{7};
        const Suite suite =
            repetitionOf(deskRun({tuned, sweptTileRow(4, 1), sweptTileRow(8, 1)}), {}, inventoryWithTiles())
                .suite;
        QCOMPARE(suite.runs.size(), 2);
        QCOMPARE(suite.runs[0].setup.on, std::vector<std::string>{"opencl:3.0/local"});
        QCOMPARE(suite.runs[0].setup.seed, 7);
        QVERIFY(suite.runs[0].setup.settings.empty());
        QCOMPARE(suite.runs[1].setup.sweep, "tile=4,8");
    }

    void repeatsNoCodeThatAFileNames() {
        Result edited = timedRow("opencl:0.0", "mine.cl", 1);
        edited.parameters["replaces"] = std::string("local");
        Result foreign = timedRow("opencl:0.0", "naive", 1);
        foreign.algorithm = "./problem.json";
        const Repetition repetition = repetitionOf(deskRun({edited, foreign}), {}, inventoryWithTiles());
        QCOMPARE(repetition.suite.runs.size(), 1);
        QCOMPARE(repetition.suite.runs[0].setup.on, std::vector<std::string>{"opencl:3.0/local"});
        QVERIFY(repetition.suite.runs[0].setup.kernels.empty());
        QCOMPARE(repetition.notes.size(), 2);
        VERIFY_CONTAINS(refusalOf([&] { repetitionOf(deskRun({foreign}), {}, inventoryWithTiles()); }),
                        "no built-in algorithm");
    }

    void movesBothWaysAreCalledNoiseOnlyWhereNothingChanged() {
        const auto runOf = [](double small, double large) {
            return deskRun({timedRow("host", "serial", small), timedRow("host", "serial", large, "128")});
        };
        VERIFY_CONTAINS(comparisonSummary(compareRuns(runOf(1.2, 8), runOf(1, 9))), "up to 20%");
        QVERIFY(comparisonSummary(compareRuns(runOf(1, 8), runOf(1.2, 9))).find("noise") ==
                std::string::npos);
        ResultSet elsewhere = savedOn("laptop", "Other", runOf(1, 9).results);
        QVERIFY(comparisonSummary(compareRuns(runOf(1.2, 8), elsewhere)).find("noise") == std::string::npos);
    }

    void shippedReferencesAreDatedAndPairWithThemselves() {
        VERIFY_CONTAINS(refusalOf([] { loadResultsOrReference("absent"); }), "nor one of the references");
        for (const Reference& reference : references()) {
            const ResultSet set = loadResultsOrReference(reference.name);
            QVERIFY(QDate::fromString(asQString(reference.day()), Qt::ISODate).isValid());
            QVERIFY(!bestRatesOf(set.results).cells.empty());
            QCOMPARE(compareRuns(set, set).countOf(Change::Same),
                     std::ranges::count_if(set.results, &Result::isOk));
        }
    }

    void sweepIsAPlanForEachValue() {
        Setup setup{.algorithm = "gemm", .sizes = "64", .sweep = "tile=3,4..16,8"};
        const std::vector<Plan> plans = makePlans(setup, inventoryWithTiles());
        QCOMPARE(plans.size(), 4);
        QCOMPARE(plans[3].series.at(1).id(), "opencl:3.0/local");
        QCOMPARE(integerOf(plans[3].series[1].userParameters, "tile"), 16);
        const auto refusalFor = [&setup](const char* sweep) {
            setup.sweep = sweep;
            return refusalOf([&] { makePlans(setup, inventoryWithTiles()); });
        };
        VERIFY_CONTAINS(refusalFor("tile"), "KEY=LIST");
        VERIFY_CONTAINS(refusalFor("tile=4,,8"), "lacks a value");
        VERIFY_CONTAINS(refusalFor("tile=8..4"), "no range");
        VERIFY_CONTAINS(refusalFor("tile=4,wide"), "'wide'");
        VERIFY_CONTAINS(refusalFor("tiles=4"), "unknown parameter 'tiles'");
        setup.sizes = "64,128";
        VERIFY_CONTAINS(refusalFor("tile=4"), "one size");
    }

    void sweptValuesLieAlongTheAxis() {
        const std::vector<Result> rows{sweptTileRow(16, 2), sweptTileRow(4, 6), sweptTileRow(8, 1)};
        const ChartModel chart = makeChart(rows, {.kind = ChartKind::Time});
        QCOMPARE(chart.x.title, "tile");
        QCOMPARE(chart.series.size(), 1);
        QCOMPARE(chart.series[0].points.at(0).x, 4);
        QCOMPARE(*chart.series[0].points.at(2).y, 2);
        VERIFY_CONTAINS(findingOf(rows), "least time with tile=8: 6.00× as fast as with tile=4");
        QCOMPARE(compareRuns(deskRun(rows), deskRun({rows[2], rows[1]})).countOf(Change::Same), 2);
    }
};

QTEST_APPLESS_MAIN(ComparingTest)
#include "comparing_test.moc"
