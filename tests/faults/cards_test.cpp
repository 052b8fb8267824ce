#include "core/messages/json.h"
#include "execution/peaks.h"
#include "faults/faulty_machine.h"
#include "support/testing.h"

using namespace speedlab;

/// Other people's graphics cards, as the mock driver poses them.
class CardsTest : public QObject {
    Q_OBJECT

    static Point sampledProduct() {
        return Bench()
            .run({.algorithm = "gemm", .on = {"opencl:0.0/naive"}, .sizes = "50", .budgetSeconds = 0.1})
            .at(0);
    }

private slots:
    void initTestCase() {
        if (installedDriver("pocl.icd").empty()) {
            QSKIP("the mock driver needs PoCL");
        }
    }

    void aLaptopsDiscreteGpuIsTheDefault() {
        const FaultyMachine machine("");
        machine.install({"iris.so", "mx450.so"});
        QCOMPARE(Bench().inventory.bestDevice("opencl")->name, "NVIDIA GeForce MX450");
    }

    void computeUnitsAreWeighedByTheirLanes() {
        const FaultyMachine machine("");
        machine.install({"old-arc.so", "rocm.so"});
        QCOMPARE(Bench().inventory.bestDevice("opencl")->name, "gfx1030");
    }

    void rocmsBoardHasAFieldOfItsOwn() {
        const FaultyMachine machine("");
        machine.install({"rocm.so"});
        const Bench bench;
        const Json json = toJson(*bench.inventory.findDevice("opencl:0.0"));
        QCOMPARE(json.at("name").get<std::string>(), "gfx1030");
        QCOMPARE(json.at("board").get<std::string>(), "AMD Radeon RX 6800 XT");
        QCOMPARE(deviceFromJson(json).label, "AMD Radeon RX 6800 XT");
        QVERIFY(toJson(*bench.inventory.findDevice("opencl:1.0")).at("board").is_null());
    }

    void cloverIsListedButIsNotTheDefault() {
        const FaultyMachine machine("");
        machine.install({"clover.so"});
        Bench bench;
        QCOMPARE(bench.inventory.bestDevice("opencl")->id, "opencl:1.0");
        VERIFY_CONTAINS(problemOf(bench.inventory, machine.path("mock0.icd")), "OpenCL C 1.2");
        const Point point =
            bench.runOnce({.algorithm = "dot", .on = {"opencl:0.0/tuned"}, .sizes = "9"}).at(0);
        VERIFY_STATUS(point, Status::Skipped);
        VERIFY_CONTAINS(point.result.message,
                        testing::onWindows ? "newest graphics driver" : "RUSTICL_ENABLE=radeonsi");
    }

    void arcPinsInTheHostsMemory() {
        const FaultyMachine machine("");
        machine.install({"arc.so"});
        const Point point = sampledProduct();
        VERIFY_STATUS(point, Status::Ok);
        QVERIFY(point.result.parameters.contains("pinned"));
        QCOMPARE(machine.takeCount("force-host-memory"), 3);
    }

    void anArcThatCannotPinIsNotGivenSecondCopies() {
        const FaultyMachine machine("");
        machine.install({"old-arc.so"});
        const Point point = sampledProduct();
        VERIFY_STATUS(point, Status::Ok);
        QVERIFY(!point.result.parameters.contains("pinned"));
        QCOMPARE(machine.takeCount("alloc-host-ptr"), 0);
    }

    void theArithmeticProbeStaysUnderAWatchdog() {
        const FaultyMachine machine("slow-gpu");
        Bench bench;
        Plan plan = selfTestPlan(*bench.inventory.findDevice("opencl:0.0"));
        // In one launch, this would take the mock 0.65 s.
        plan.cases = {{{"peak-arithmetic", parseSize("262144x8192")}}};
        VERIFY_STATUS(bench.runPlan(plan).at(0), Status::Ok);
    }

    void twoCpuDevicesOfOneDriverMeetNewGridsInTurn() {
        const FaultyMachine machine("shared-kernels");
        const Environment twoDevices(std::map<std::string, std::string>{{"POCL_DEVICES", "pthread pthread"}});
        Bench bench;
        if (bench.inventory.findDevice("opencl:0.1") == nullptr) {
            QSKIP("this PoCL does not offer two devices");
        }
        const std::vector<Point> points = bench.runOnce(
            {.algorithm = "vector-add", .on = {"opencl:0.0+opencl:0.1/naive"}, .sizes = "9999"});
        VERIFY_STATUS(points.at(0), Status::Ok);
    }
};

QTEST_GUILESS_MAIN(CardsTest)
#include "cards_test.moc"
