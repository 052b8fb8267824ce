#include "problem/catalogue.h"
#include "support/running.h"
#include "support/scratch_folder.h"
#include "support/testing.h"

using namespace speedlab;
using namespace speedlab::testing;

#define SKIP_WITHOUT(backend)                                                                                \
    if (bench_.inventory.bestDevice(backend) == nullptr) {                                                   \
        QSKIP(problemOf(bench_.inventory, backend).c_str());                                                 \
    }

/// The optional backends. The conformance test runs their variants at many more sizes.
class BackendsTest : public QObject {
    Q_OBJECT

private slots:
    void eachHasADeviceOrSaysWhyNot() {
        for (const char* backend : {"cuda", "openacc", "pyopencl"}) {
            QVERIFY2(bench_.inventory.bestDevice(backend) != nullptr ||
                         !problemOf(bench_.inventory, backend).empty(),
                     backend);
        }
    }

    void choosingCudaWithoutADeviceNamesTheCause() {
        if (bench_.inventory.bestDevice("cuda") != nullptr) {
            QSKIP("this machine has a CUDA device");
        }
        VERIFY_CONTAINS(refusalOf([this] { bench_.runOnce({.algorithm = "gemm", .on = {"cuda"}}); }),
                        "cuda: " + problemOf(bench_.inventory, "cuda"));
    }

    void openAccSaysWhereItRan() {
        SKIP_WITHOUT("openacc");
        const Device& device = *bench_.inventory.bestDevice("openacc");
        const bool fallsBack = device.type == "cpu";
        QCOMPARE(device.name.ends_with("(host fallback)"), fallsBack);
        QCOMPARE(problemOf(bench_.inventory, "openacc").empty(), !fallsBack);
        for (const char* algorithm : {"vector-add", "gemm", "jacobi", "bright-spots", "nmf"}) {
            if (findAlgorithm(algorithm) == nullptr) {
                continue;
            }
            const Point point =
                bench_.runOnce({.algorithm = algorithm, .on = {"openacc/directives"}, .sizes = "37"}).at(0);
            VERIFY_STATUS(point, Status::Ok);
            QCOMPARE(textOf(point.result.parameters, "ran_on"), fallsBack ? "host fallback" : "gpu");
        }
    }

    void openAccJoinsTheBandsOfLongWork() {
        SKIP_WITHOUT("openacc");
        VERIFY_STATUS(bench_.runOnce({.algorithm = "gemm", .on = {"openacc"}, .sizes = "700x300x400"}).at(0),
                      Status::Ok);
        if (findAlgorithm("bright-spots") == nullptr) {
            return;
        }
        const Point spots = bench_
                                .runOnce({.algorithm = "bright-spots",
                                          .on = {"openacc"},
                                          .sizes = "1500",
                                          .settings = {{"k", "40"}}})
                                .at(0);
        VERIFY_STATUS(spots, Status::Ok);
        QVERIFY(integerOf(spots.result.values, "count") > 0);
    }

    void pyOpenClHasTheNumbersOfOpenCl() {
        SKIP_WITHOUT("pyopencl");
        for (const Device& device : bench_.inventory.devices) {
            if (device.backend == "opencl") {
                const Device* twin = bench_.inventory.findDevice("py" + device.id);
                QVERIFY2(twin != nullptr, device.id.c_str());
                QCOMPARE(twin->name, device.name);
            }
        }
    }

    void pyOpenClAddsVectors() {
        SKIP_WITHOUT("pyopencl");
        const std::vector<Point> points = bench_.run(
            {.algorithm = "vector-add", .on = {"pyopencl/naive"}, .sizes = "1,100003", .budgetSeconds = 0.1});
        QCOMPARE(points.size(), 2U);
        for (const Point& point : points) {
            VERIFY_STATUS(point, Status::Ok);
            VERIFY_CONTAINS(textOf(point.result.parameters, "library"), "PyOpenCL ");
        }
    }

    void aPythonExceptionFailsThePointWithItsText() {
        SKIP_WITHOUT("pyopencl");
        const ScratchFolder folder;
        folder.write("pyopencl.py", "raise ImportError('this copy is broken')\n");
        qputenv("PYTHONPATH", folder.path("").c_str());
        const Point point =
            Bench().runOnce({.algorithm = "vector-add", .on = {"pyopencl"}, .sizes = "1"}).at(0);
        qunsetenv("PYTHONPATH");
        VERIFY_STATUS(point, Status::Failed);
        VERIFY_CONTAINS(point.result.message, "ImportError: this copy is broken");
    }

private:
    Bench bench_;
};

QTEST_GUILESS_MAIN(BackendsTest)
#include "backends_test.moc"
