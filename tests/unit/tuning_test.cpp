#include "report/peers_table.h"
#include "tuning/tuning.h"

#include "io/files/files.h"
#include "planning/suites/peers.h"
#include "support/environment.h"
#include "support/running.h"
#include "support/testing.h"
#include "tuning/tuner.h"

#include <QTemporaryDir>

using namespace speedlab;
using namespace speedlab::testing;

class TuningTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> home_;
    std::optional<Environment> environment_;
    std::optional<Bench> bench_;

    static Device gpu(const std::string& name, const std::string& vendor) {
        return {.id = "opencl:0.0",
                .name = name,
                .backend = "opencl",
                .platform = "",
                .type = "gpu",
                .driver = "Driver 1",
                .properties = {{"CL_DEVICE_VENDOR", vendor}}};
    }

    static void writeTuning(const std::string& text) {
        std::filesystem::create_directories(tuningFile().parent_path());
        writeAtomically(tuningFile(), text);
    }

    const Task product_{"gemm", {{64}}};
    const Values eight_{{"tile", std::int64_t{8}}};

private slots:
    void initTestCase() { bench_.emplace(); }
    void init() {
        environment_.reset();
        environment_.emplace(
            std::map<std::string, std::string>{{"XDG_CONFIG_HOME", home_.emplace().path().toStdString()}});
    }

    void aVersion1FileOpensAndFallsBackFromDeviceToVendorToType() {
        writeTuning(readFile(testFile("fixtures/tuning-v1.json"), 1 << 20));
        const auto tileOn = [this](const Device& device) {
            return integerOf(Tunings().parametersFor(device, "local", product_), "tile");
        };
        QCOMPARE(tileOn(gpu("Example 9000", "Example Inc.")), 32);
        Device updated = gpu("Example 9000", "Example Inc.");
        updated.driver = "Driver 2";
        QCOMPARE(tileOn(updated), 16);
        QCOMPARE(tileOn(gpu("Example 100", "Example Inc.")), 8);
        QCOMPARE(tileOn(gpu("Other", "Other Ltd.")), 4);

        keepTuning(gpu("Other", "Other Ltd."), "local", product_, eight_);
        QCOMPARE(tileOn(gpu("Other", "Other Ltd.")), 8);
        QCOMPARE(tileOn(gpu("Example 9000", "Example Inc.")), 32);
    }

    void theShippedDefaultsAreFound() {
        QVERIFY(Tunings()
                    .parametersFor(gpu("NVIDIA H100 PCIe", "NVIDIA Corporation"), "tuned", product_)
                    .contains("tile-k"));
    }

    void aDamagedFileIsIgnoredAndPutAside() {
        const Device device = gpu("Other", "Other Ltd.");
        for (
            const char* text :
            {"{\"format\": \"speedlab-tun", "[]",
             R"({"format":"speedlab-tuning","version":1,"entries":[{"algorithm":"gemm","variant":"local","parameters":{"tile":0}}]})"}) {
            writeTuning(text);
            QVERIFY(Tunings().parametersFor(device, "local", product_).empty());
            keepTuning(device, "local", product_, eight_);
            QCOMPARE(Tunings().parametersFor(device, "local", product_), eight_);
            QCOMPARE(readFile(tuningFile().string() + ".damaged", 1000), text);
        }
    }

    void aLaterReleasesFileIsLeftAlone() {
        const std::string text = R"({"format":"speedlab-tuning","version":2})";
        writeTuning(text);
        VERIFY_CONTAINS(refusalOf<Error>([this] { keepTuning(gpu("A", "B"), "local", product_, eight_); }),
                        "later release");
        QCOMPARE(readFile(tuningFile(), 1000), text);
    }

    void tunedValuesAreUsedAndGiveWayWhereTheyDoNotFit() {
        const Device& device = *bench_->inventory.bestDevice("opencl");
        const Setup setup{.algorithm = "gemm", .on = {"opencl/local"}, .sizes = "64"};
        keepTuning(device, "local", product_, eight_);
        QCOMPARE(integerOf(bench_->runOnce(setup).at(0).result.parameters, "tile"), 8);
        keepTuning(device, "local", product_, {{"tile", std::int64_t{4096}}});
        const Point point = bench_->runOnce(setup).at(0);
        VERIFY_STATUS(point, Status::Ok);
        QCOMPARE(integerOf(point.result.parameters, "tile"), 16);
    }

    void theSearchChecksEachCandidateAndKeepsOnlyAWinner() {
        const TuningPlan plan = makeTuningPlan({.algorithm = "gemm", .on = {"opencl/local"}, .sizes = "64"},
                                               bench_->inventory, 300);
        std::set<std::int64_t> tiles;
        const auto measure = [&](const Plan& candidate) {
            Result result = bench_->runPlan(candidate).at(0).result;
            if (result.error <= result.tolerance && result.isOk()) {
                tiles.insert(integerOf(result.parameters, "tile"));
            }
            return result;
        };
        const TuningOutcome outcome = tune(plan, measure, bench_->stop, [](const Activity&) {});
        QVERIFY(tiles.size() >= 3);
        QCOMPARE(outcome.timed, tiles.size());
        QCOMPARE(Tunings().parametersFor(plan.series.device, "local", product_),
                 outcome.kept ? outcome.parameters : Values{});
    }

    void whatCannotBeTunedIsExplained() {
        VERIFY_CONTAINS(refusalOf([this] {
                            makeTuningPlan({.algorithm = "gemm", .on = {"host/serial"}}, bench_->inventory,
                                           9);
                        }),
                        "no parameters");
        VERIFY_CONTAINS(refusalOf([this] {
                            makeTuningPlan({.algorithm = "gemm", .on = {"opencl/all"}}, bench_->inventory, 9);
                        }),
                        "one device");
    }

    void everyRowOfThePeersSuiteCanBePlanned() {
        for (const SuiteRun& run : peersSuite(bench_->inventory, "opencl").runs) {
            const Plan plan = makePlan(run.setup, bench_->inventory);
            QCOMPARE(std::ranges::count(plan.series, "tuned", &Series::variant), 1);
        }
    }

    void thePeersTableSetsOursAgainstTheFastestPeer() {
        const auto row = [](const char* variant, double seconds) {
            Result result;
            std::tie(result.algorithm, result.device, result.variant, result.status) =
                std::tuple("dot", "host", variant, Status::Ok);
            std::tie(result.computeSeconds, result.gflops, result.gbytesPerSecond) =
                std::tuple(seconds, 1, 30);
            std::tie(result.peakGflops, result.peakGbytesPerSecond) = std::tuple(100, 40);
            return result;
        };
        const TextTable table = peersTable({{row("library", 5), row("openmp", 3), row("tuned", 2)}});
        QCOMPARE(table.rows.size(), 1);
        QCOMPARE(table.rows[0][3], "host/openmp");
        QCOMPARE(table.rows[0][5], "1.50×");
        QCOMPARE(table.rows[0][6], "75% of memory");
        QCOMPARE(table.rows[0][7], "2.50×");

        Result sparse = row("tuned", 2);
        sparse.algorithm = "spmv";
        sparse.setupSeconds = 0.5;
        sparse.parameters = {{"matrix", std::string("random")},
                             {"density", 0.0016},
                             {"layout", std::string("slices")},
                             {"tensor_cores", true}};
        const std::vector<std::string> cells = peersTable({{sparse}}).rows.at(0);
        VERIFY_CONTAINS(cells[0], "random, density 0.0016");
        QCOMPARE(cells[1], "tuned *");
        QCOMPARE(cells[8], "500 ms");
    }
};

QTEST_GUILESS_MAIN(TuningTest)
#include "tuning_test.moc"
