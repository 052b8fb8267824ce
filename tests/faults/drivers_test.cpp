#include "core/base/text.h"
#include "core/system/opencl_drivers.h"
#include "discovery/opencl_drivers.h"
#include "faults/faulty_machine.h"
#include "problem/catalogue.h"
#include "report/comparison.h"
#include "support/testing.h"

using namespace speedlab;

class DriversTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        if (installedDriver("pocl.icd").empty()) {
            QSKIP("the mock driver needs PoCL");
        }
    }

    void withoutDriversTheHostStillRuns() {
        const QTemporaryDir empty;
        const Environment environment({{"OCL_ICD_VENDORS", empty.path().toStdString()}});
        Bench bench;
        QCOMPARE(openClDevicesIn(bench.inventory), 0);
        VERIFY_CONTAINS(problemOf(bench.inventory, "opencl"), empty.path().toStdString());
        VERIFY_CONTAINS(problemOf(bench.inventory, "opencl"),
                        testing::onWindows ? "graphics driver" : "pocl-opencl-icd");
        VERIFY_STATUS(bench.runOnce({.algorithm = "gemm", .sizes = "9"}).at(0), Status::Ok);
    }

    void withoutALoaderTheHostStillRuns() {
        SKIP_ON_WINDOWS("the helper links no loader");
        const QTemporaryDir folder;
        writeAtomically(folder.filePath("libOpenCL.so.1").toStdString(), "not a library");
        const Environment environment({{"LD_LIBRARY_PATH", folder.path().toStdString()}});
        Bench bench;
        QCOMPARE(openClDevicesIn(bench.inventory), 0);
        VERIFY_CONTAINS(problemOf(bench.inventory, "opencl"), "libOpenCL.so.1");
        VERIFY_STATUS(bench.runOnce({.algorithm = "gemm", .sizes = "9"}).at(0), Status::Ok);
    }

    void aGpuWithoutAPlatformIsNamedWithItsRemedy() {
        const Inventory onlyCpu{{}, {{"opencl:0.0", "Some CPU", "opencl", "PoCL", "cpu", ""}}, {}, {}};
        const auto advice = adviseOnMissingDrivers(onlyCpu, {0x8086});
        QCOMPARE(advice.size(), 1);
        VERIFY_CONTAINS(advice[0].message, testing::onWindows ? "Intel's own graphics" : "intel-opencl-icd");
        QCOMPARE(advice[0].message.find("render") == std::string::npos, testing::onWindows);
    }

    void anEmptyPlatformIsListed() {
        const FaultyMachine machine("no-devices");
        const Bench bench;
        QCOMPARE(bench.inventory.platforms.at(0).name, "Mock");
        QCOMPARE(openClDevicesIn(bench.inventory), 1);
        QVERIFY(bench.inventory.findDevice("opencl:1.0") != nullptr);
    }

    void aDriverThatFailsToListIsNamed_data() {
        QTest::addColumn<QString>("account");
        QTest::newRow("crash-listing") << testing::memoryFault;
        QTest::newRow("hang-listing") << "hung";
    }
    void aDriverThatFailsToListIsNamed() {
        QFETCH(QString, account);
        const FaultyMachine machine(QTest::currentDataTag());
        const Bench bench;
        VERIFY_CONTAINS(problemOf(bench.inventory, machine.path("mock.icd")), account.toStdString());
        QVERIFY(bench.inventory.findDevice("opencl:1.0") != nullptr);
    }

    void nvidiasLibraryIsFoundWithoutAnIcdFile() {
        SKIP_ON_WINDOWS("that library is Linux's");
        const FaultyMachine machine("");
        std::filesystem::remove(machine.path("mock.icd"));
        std::filesystem::create_symlink(FaultyMachine::mockDriver(), machine.path("libnvidia-opencl.so.1"));
        const Environment library({{"LD_LIBRARY_PATH", machine.path("")}});
        QCOMPARE(openClDevicesIn(Bench().inventory), 1);

        const Environment systemFolder({{"OCL_ICD_VENDORS", ""}, {"OPENCL_VENDOR_PATH", machine.path("")}});
        Bench bench;
        QCOMPARE(openClDevicesIn(bench.inventory), 2);
        VERIFY_CONTAINS(problemOf(bench.inventory, "libnvidia-opencl.so.1"), "no .icd file");
        VERIFY_STATUS(bench.runOnce({.algorithm = "gemm", .on = {"opencl:0.0/naive"}, .sizes = "9"}).at(0),
                      Status::Ok);
    }

    void aDriverNamedTwiceIsListedOnce() {
        const FaultyMachine machine("");
        writeAtomically(machine.path("mock.icd"), installedDriver("pocl.icd"));
        QCOMPARE(openClDevicesIn(Bench().inventory), 1);
    }

    void aFailedJobCostsOnePoint_data() {
        QTest::addColumn<QString>("status");
        QTest::addColumn<QString>("account");
        QTest::newRow("crash-job") << "crashed" << testing::memoryFault;
        QTest::newRow("hang-job") << "timeout"
                                  << "no progress";
        QTest::newRow("lose-context") << "failed"
                                      << "CL_INVALID_CONTEXT";
    }
    void aFailedJobCostsOnePoint() {
        QFETCH(QString, status);
        QFETCH(QString, account);
        const FaultyMachine machine(QTest::currentDataTag());
        Bench bench;
        const std::vector<Point> points = bench.runOnce(
            {.algorithm = "gemm", .on = {"opencl:0.0/naive"}, .sizes = "16,48,64", .timeoutSeconds = 4});
        VERIFY_STATUS(points.at(0), Status::Ok);
        VERIFY_STATUS(points.at(1), parseStatus(status.toStdString()));
        VERIFY_CONTAINS(points.at(1).result.message, account.toStdString());
        VERIFY_STATUS(points.at(2), Status::Ok);
    }

    void aSlowCompilerIsNoHang() {
        SKIP_ON_WINDOWS("Wine does not tell a helper's CPU time");
        const FaultyMachine machine("slow-compiler");
        Setup setup{.algorithm = "dot", .on = {"opencl:0.0/naive"}, .sizes = "9", .timeoutSeconds = 1};
        VERIFY_STATUS(Bench().runOnce(setup).at(0), Status::Ok);
        setup.kernels = {{"mine.cl", editableKernel("dot/naive.cl")}};
        const Environment withoutOclgrind({{"SPEEDLAB_OCLGRIND", machine.path("absent")}});
        VERIFY_STATUS(Bench().runOnce(setup).at(0), Status::Ok);
    }

    void librariesInOclIcdFilenamesFollowTheOthers() {
        const FaultyMachine machine("");
        std::filesystem::remove(machine.path("mock.icd"));
        const Environment named({{"OCL_ICD_FILENAMES", installedDriver("pocl.icd") + pathSeparator +
                                                           FaultyMachine::mockDriver().string()}});
        Bench bench;
        QCOMPARE(openClDevicesIn(bench.inventory), 2);
        QCOMPARE(bench.inventory.platforms.at(1).name, "Mock");
        VERIFY_STATUS(bench.runOnce({.algorithm = "gemm", .on = {"opencl:1.0/naive"}, .sizes = "9"}).at(0),
                      Status::Ok);
        const Environment single(std::map<std::string, std::string>{
            {"OCL_ICD_VENDORS", testing::onWindows ? machine.path("pocl.icd") : "pocl.icd"}});
        QCOMPARE(openClDevicesIn(Bench().inventory), 1);
    }

    void anUnusableCacheIsNamedAndReplaced_data() {
        QTest::addColumn<bool>("unused");
        QTest::newRow("XDG_CACHE_HOME") << true;
        QTest::newRow("POCL_CACHE_DIR") << true;
    }
    void anUnusableCacheIsNamedAndReplaced() {
        SKIP_ON_WINDOWS("its drivers work without a cache");
        const FaultyMachine machine("");
        // No folder can be made below a file, even by root.
        const std::string cache = machine.path("pocl.icd/cache");
        const Environment environment({{QTest::currentDataTag(), cache}, {"TMPDIR", machine.path("")}});
        Bench bench;
        VERIFY_CONTAINS(problemOf(bench.inventory, "opencl"), cache + " cannot be made (Not a directory)");
        VERIFY_CONTAINS(problemOf(bench.inventory, "opencl"), "are kept in " + machine.path(""));
        VERIFY_STATUS(bench.runOnce({.algorithm = "gemm", .on = {"opencl:1.0/naive"}, .sizes = "9"}).at(0),
                      Status::Ok);
    }

    void anInstalledPoclIsNotAdvised() {
        const Inventory inventory{{{"opencl:0", "Portable Computing Language", "pocl.icd"}}, {}, {}, {}};
        const std::string advice = adviseOnMissingDrivers(inventory, {}).at(0).message;
        VERIFY_CONTAINS(advice, "PoCL is installed");
        QVERIFY(advice.find("pocl-opencl-icd") == std::string::npos);
    }

    void llvmpipesLoopLimitIsAvoidedOrNamed() {
        const Environment environment({{"OCL_ICD_VENDORS", "rusticl.icd"}, {"RUSTICL_ENABLE", "llvmpipe"}});
        Bench bench;
        if (bench.inventory.bestDevice("opencl") == nullptr) {
            QSKIP("Mesa's llvmpipe is absent");
        }
        VERIFY_STATUS(bench.runOnce({.algorithm = "gemm", .on = {"opencl/tuned"}, .sizes = "300"}).at(0),
                      Status::Ok);
        const Point point =
            bench.runOnce({.algorithm = "gemm", .on = {"opencl/naive"}, .sizes = "1x1x2000000"}).at(0);
        // Newer versions have no such limit.
        if (!point.result.isOk()) {
            VERIFY_STATUS(point, Status::Wrong);
            VERIFY_CONTAINS(point.result.message, "after 65535 iterations");
        }
    }

    void withoutF64EverySeriesFallsBackOrIsSkipped() {
        const FaultyMachine machine("no-f64");
        Bench bench;
        Setup setup{.algorithm = "spmv", .on = {"host/serial", "opencl:0.0/naive"}, .sizes = "100"};
        VERIFY_CONTAINS(makePlan(setup, bench.inventory).notes.at(0), "f32");
        for (const Point& point : bench.runOnce(setup)) {
            VERIFY_STATUS(point, Status::Ok);
            QCOMPARE(point.result.precision, "f32");
        }
        setup.precision = Precision::F64;
        const Point point = bench.runOnce(setup).at(1);
        VERIFY_STATUS(point, Status::Skipped);
        VERIFY_CONTAINS(point.result.message, "no f64");
    }

    void everyF32ProgramRunsOnADeviceThatReallyLacksF64() {
        const Environment environment({{"OCL_ICD_VENDORS", "rusticl.icd"}, {"RUSTICL_ENABLE", "llvmpipe"}});
        Bench bench;
        const Device* device = bench.inventory.bestDevice("opencl");
        if (device == nullptr || device->hasF64) {
            QSKIP("Mesa's llvmpipe is absent, or has f64");
        }
        for (const Algorithm& algorithm : catalogue()) {
            if (std::ranges::count(algorithm.precisions, Precision::F32) != 0) {
                for (const Point& point :
                     bench.runOnce(withFewIterations({.algorithm = algorithm.id,
                                                      .on = {"opencl/naive", "opencl/tuned"},
                                                      .sizes = "37"}))) {
                    VERIFY_STATUS(point, Status::Ok);
                }
            }
        }
    }

    void kernelsFitLimitsByKernelAndByDimension_data() {
        QTest::addColumn<bool>("unused");
        QTest::newRow("small-kernels") << true;
        QTest::newRow("narrow-groups") << true;
    }
    void kernelsFitLimitsByKernelAndByDimension() {
        const FaultyMachine machine(QTest::currentDataTag());
        // Each kernel is built for ever smaller work-groups, and PoCL is slow to optimise those for GPUs.
        const Environment quick(
            std::map<std::string, std::string>{{"POCL_EXTRA_BUILD_FLAGS", "-cl-opt-disable"}});
        Bench bench;
        for (const char* algorithm : {"gemm", "rotate", "transpose"}) {
            Setup setup{
                .algorithm = algorithm, .on = {"opencl:0.0/naive", "opencl:0.0/tuned"}, .sizes = "37"};
            setup.settings["shape"] = "gpu";
            for (const Point& point : bench.runOnce(setup)) {
                VERIFY_STATUS(point, Status::Ok);
            }
        }
        const Point forced = bench
                                 .runOnce({.algorithm = "gemm",
                                           .on = {"opencl:0.0/naive"},
                                           .sizes = "37",
                                           .settings = {{"group-x", "16"}}})
                                 .at(0);
        VERIFY_STATUS(forced, Status::Skipped);
        VERIFY_CONTAINS(forced.result.message, "limit of 12");
    }

    void tooLargeAJobIsSkippedWithBothFigures() {
        const FaultyMachine machine("small-buffers");
        const std::vector<Point> points =
            Bench().runOnce({.algorithm = "gemm", .on = {"opencl:0.0/naive"}, .sizes = "1024,3000000"});
        VERIFY_STATUS(points.at(0), Status::Skipped);
        VERIFY_CONTAINS(points.at(0).result.message, formatBytes(4 << 20));
        VERIFY_CONTAINS(points.at(0).result.message, formatBytes(1 << 20));
        VERIFY_STATUS(points.at(1), Status::Skipped);
        VERIFY_CONTAINS(points.at(1).result.message, formatBytes(3 * 4 * 9e12));
    }

    void longWorkOnADisplayGpuIsCutIntoBands() {
        const FaultyMachine machine("display-gpu");
        const Setup setup{
            .algorithm = "gemm", .on = {"opencl:0.0/registers"}, .sizes = "1030", .timing = Timing::Untimed};
        VERIFY_STATUS(Bench().run(setup).at(0), Status::Ok);
        QVERIFY(machine.takeCount("launch") > 1);
    }

    void longStepsOnADisplayGpuAreLaunchedInParts() {
        const FaultyMachine machine("display-gpu");
        Bench bench;
        for (Setup setup :
             std::vector<Setup>{{.algorithm = "histogram", .on = {"opencl:0.0/naive"}, .sizes = "4101"},
                                {.algorithm = "nmf",
                                 .on = {"opencl:0.0/naive"},
                                 .sizes = "531x519",
                                 .settings = {{"rank", "251"}, {"iterations", "1"}}},
                                {.algorithm = "svd",
                                 .on = {"opencl:0.0/tuned"},
                                 .sizes = "741",
                                 .precision = Precision::F64,
                                 .settings = {{"shape", "cpu"}}}}) {
            setup.timing = Timing::Untimed;
            VERIFY_STATUS(bench.run(setup).at(0), Status::Ok);
            QVERIFY2(machine.takeCount("offset") > 0, setup.algorithm.c_str());
        }
    }

    void longInnerProductsOnADisplayGpuAreHalved() {
        const FaultyMachine machine("display-gpu");
        Bench bench;
        std::vector<std::size_t> launches;
        // At this rank nothing is fused. Between them, the large products are halved along m, n and k.
        for (const char* size : {"261", "1041x1011", "1011x1041"}) {
            const Setup setup{.algorithm = "nmf",
                              .on = {"opencl:0.0/tuned"},
                              .sizes = size,
                              .precision = Precision::F64,
                              .settings = {{"rank", "261"}, {"iterations", "1"}},
                              .timing = Timing::Untimed};
            VERIFY_STATUS(bench.run(setup).at(0), Status::Ok);
            launches.push_back(machine.takeCount("launch"));
        }
        QVERIFY(launches[1] > launches[0] && launches[2] > launches[0]);
    }

    void transfersToADiscreteGpuArePinned() {
        const FaultyMachine machine("display-gpu");
        const Point point =
            Bench()
                .run({.algorithm = "gemm", .on = {"opencl:0.0/naive"}, .sizes = "50", .budgetSeconds = 0.2})
                .at(0);
        VERIFY_STATUS(point, Status::Ok);
        QVERIFY(point.result.parameters.contains("pinned") && point.result.setupSeconds.has_value());
    }

    void anEditedKernelIsTriedOnACpuBeforeADisplayGpu() {
        const FaultyMachine machine("display-gpu");
        std::string source = editableKernel("gemm/naive.cl");
        source.insert(source.find("real sum"),
                      "while (row + column == 0 && *(volatile global const real*)a < 2) {}\n");
        const std::vector<Point> points = Bench().runOnce({.algorithm = "gemm",
                                                           .on = {"opencl:0.0/naive"},
                                                           .sizes = "100,200",
                                                           .timeoutSeconds = 3,
                                                           .kernels = {{"spin.cl", source}}});
        for (const Point& point : points) {
            VERIFY_STATUS(point, Status::Timeout);
            VERIFY_CONTAINS(point.result.message, "on opencl:1.0");
        }
        QCOMPARE(machine.takeCount("launch"), 0);
    }

    void lyingClocksGiveNoImpossibleRate() {
        const FaultyMachine machine("lying-clocks");
        const Point point =
            Bench()
                .run({.algorithm = "gemm", .on = {"opencl:0.0/naive"}, .sizes = "64", .budgetSeconds = 0.5})
                .at(0);
        VERIFY_STATUS(point, Status::Ok);
        QVERIFY(!point.result.deviceSeconds.has_value());
        QCOMPARE(*point.result.gflops, 2 * 64 * 64 * 64 / *point.result.computeSeconds / 1e9);
    }

    void devicesOfOneNameGetDistinctLabels() {
        const FaultyMachine machine("");
        const std::vector<Point> points = Bench().runOnce(
            {.algorithm = "gemm", .on = {"opencl:0.0/naive", "opencl:1.0/naive"}, .sizes = "9"});
        QCOMPARE(points.at(0).result.deviceName, points.at(1).result.deviceName);
        const std::vector<SeriesName> names = seriesOf({points[0].result, points[1].result});
        QVERIFY(names.at(0).label != names.at(1).label);
    }

    void aDamagedProgramCacheIsRebuilt() {
        const FaultyMachine machine("gives-binaries");
        // The usual cache is in use by the tests that run alongside.
        const Environment ownCache({{"XDG_CACHE_HOME", machine.path("cache")}});
        const std::filesystem::path programs = machine::cacheFolder() / "programs";
        const auto compilesOfARun = [&machine] {
            const bool ok = Bench()
                                .runOnce({.algorithm = "gemm", .on = {"opencl:0.0/naive"}, .sizes = "9"})
                                .at(0)
                                .result.isOk();
            return ok ? machine.takeCount("compile") : 99;
        };
        QCOMPARE(compilesOfARun(), 1);
        QCOMPARE(compilesOfARun(), 0);
        for (const auto& file : std::filesystem::directory_iterator(programs)) {
            std::fstream(file.path(), std::ios::in | std::ios::out).seekp(-100, std::ios::end) << "damage";
        }
        QCOMPARE(compilesOfARun(), 1);
        QCOMPARE(compilesOfARun(), 0);
    }
};

QTEST_GUILESS_MAIN(DriversTest)
#include "drivers_test.moc"
