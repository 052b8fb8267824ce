#include "conformance/cases.h"
#include "core/base/text.h"
#include "planning/device_choice.h"
#include "support/environment.h"

using namespace speedlab;

/// Every variant, on every device of this machine.
class VariantsTest : public QObject {
    Q_OBJECT

    std::optional<Bench> bench_;

    /// $SPEEDLAB_TEST_SERIES narrows them, as in "opencl/all,pyopencl/all" for one more driver.
    static std::vector<std::string> everySeries(const std::string& algorithm) {
        std::vector<std::string> series =
            split(qEnvironmentVariable("SPEEDLAB_TEST_SERIES", "all/all").toStdString(), ',');
        if (algorithm != "vector-add") {
            std::erase(series, "pyopencl/all");
        }
        return series;
    }

    /// With its development files, without which the build has no variant for it.
    static bool isInstalled(const std::string& library) {
        return !testing::onWindows &&
               std::ranges::any_of(
                   std::array{"/usr/lib/x86_64-linux-gnu", "/usr/lib64"}, [&](const char* folder) {
                       return std::filesystem::exists(fmt::format("{}/lib{}.so", folder, library));
                   });
    }

private slots:
    void initTestCase() {
        bench_.emplace();
        QVERIFY2(bench_->inventory.bestDevice("opencl") != nullptr,
                 "no OpenCL device: install pocl-opencl-icd");
    }

    void everyAlgorithmHasTheStandardVariants_data() { addEveryAlgorithm(); }
    void everyAlgorithmHasTheStandardVariants() {
        for (const auto& [backend, name] : std::vector<std::pair<std::string, std::string>>{
                 {"host", "serial"}, {"host", "openmp"}, {"opencl", "naive"}, {"opencl", "tuned"}}) {
            QCOMPARE(std::ranges::count(bench_->inventory.variantsOf(backend, fetchedAlgorithm().id), name,
                                        &VariantInfo::name),
                     1);
        }
    }

    void everyVariantIsRight_data() { addEveryAlgorithm(); }
    void everyVariantIsRight() {
        const Algorithm& algorithm = fetchedAlgorithm();
        for (const Precision precision : algorithm.precisions) {
            for (const auto& [sizes, settings] :
                 withEveryChoice(algorithm, algorithm.facts.conformance.awkward)) {
                VERIFY_CONFORMS(bench_->runOnce({.algorithm = algorithm.id,
                                                 .on = everySeries(algorithm.id),
                                                 .sizes = sizes,
                                                 .precision = precision,
                                                 .settings = settings}));
            }
        }
        for (const auto& [sizes, settings] : algorithm.facts.conformance.more) {
            VERIFY_CONFORMS(bench_->runOnce({.algorithm = algorithm.id,
                                             .on = everySeries(algorithm.id),
                                             .sizes = sizes,
                                             .settings = settings}));
        }
    }

    void tunedIsRightOverSeveralTiles_data() { addEveryAlgorithm(); }
    void tunedIsRightOverSeveralTiles() {
        const Algorithm& algorithm = fetchedAlgorithm();
        if (algorithm.facts.conformance.largeSize.empty()) {
            QSKIP("its smallest class is that large");
        }
        VERIFY_CONFORMS(bench_->runOnce({.algorithm = algorithm.id,
                                         .on = {"opencl/tuned"},
                                         .sizes = algorithm.facts.conformance.largeSize}));
    }

    /// As beside a user's kernel: no stock kernel strays, or needs what an earlier execution left.
    void everyVariantIsRightWhenGuarded_data() { addEveryAlgorithm(); }
    void everyVariantIsRightWhenGuarded() {
        const Algorithm& algorithm = fetchedAlgorithm();
        VERIFY_CONFORMS(bench_->run(withFewIterations(
            {.algorithm = algorithm.id,
             .on = {"opencl/all"},
             .sizes = algorithm.sizeForms.front() == "N" ? "65" : algorithm.sizeForms.front(),
             .budgetSeconds = 0.05,
             .guarded = true})));
    }

    /// The simulator's test always runs them; a real compiler takes minutes.
    void savedKernelsStillRun_data() { addEveryAlgorithm(); }
    void savedKernelsStillRun() {
        if (!qEnvironmentVariableIsSet("SPEEDLAB_TEST_FULL")) {
            QSKIP("only with --full");
        }
        const std::vector<Point> points =
            runSavedKernels(*bench_, fetchedAlgorithm(), fetchedAlgorithm().facts.conformance.awkward);
        if (points.empty()) {
            QSKIP("no release has printed a kernel of its own");
        }
        VERIFY_CONFORMS(points);
    }

    void installedLibrariesAreUsed() {
        for (const auto& [library, series, algorithm] :
             {std::tuple("openblas", "host/library", "svd"),
              std::tuple("opencv_imgproc", "host/library", "rotate"),
              std::tuple("clblast", "opencl/library", "vector-add")}) {
            if (isInstalled(library)) {
                VERIFY_STATUS(bench_->runOnce({.algorithm = algorithm, .on = {series}, .sizes = "33"}).at(0),
                              Status::Ok);
            } else if (testing::onWindows) {
                const Point point =
                    bench_->runOnce({.algorithm = algorithm, .on = {series}, .sizes = "33"}).at(0);
                VERIFY_STATUS(point, Status::Skipped);
                VERIFY_CONTAINS(point.result.message, "is not installed");
            }
        }
    }

    void rotationIsRightAtEveryKindOfAngle() {
        for (const char* filter : {"nearest", "bilinear", "bicubic"}) {
            for (const char* angle : {"0", "90", "-45", "180", "200.5", "1e-3"}) {
                Setup setup{
                    .algorithm = "rotate",
                    .on = everySeries("rotate"),
                    .sizes = "211x157",
                    .settings = {
                        {"filter", filter}, {"angle", angle}, {"canvas", "expand"}, {"fill", "#80ff8000"}}};
                VERIFY_CONFORMS(bench_->runOnce(setup));
                setup.on = {"opencl/tuned"};
                setup.settings["shape"] = "gpu";
                VERIFY_CONFORMS(bench_->runOnce(setup));
            }
        }
    }

    void gpuShapedProductsAreRightOnEveryTileSize() {
        for (const Precision precision : {Precision::F32, Precision::F64}) {
            VERIFY_CONFORMS(bench_->runOnce({.algorithm = "gemm",
                                             .on = {"opencl/tuned"},
                                             .sizes = "256,255x253x37,64x128x600,2047x63x2100,7",
                                             .precision = precision,
                                             .settings = {{"shape", "gpu"}}}));
        }
    }

    /// Whole tiles, stream-K and split-K, each with aligned rows and without; then nmf's paths.
    void largeProductsAreRightOnTensorCores() {
        if (!bench_->runOnce({.algorithm = "gemm", .on = {"opencl/tensor"}, .sizes = "1"})
                 .at(0)
                 .result.isOk()) {
            QSKIP("the device has no tensor cores");
        }
        for (const Precision precision : {Precision::F32, Precision::F64}) {
            VERIFY_CONFORMS(
                bench_->runOnce({.algorithm = "gemm",
                                 .on = {"opencl/tensor"},
                                 .sizes = "1000,1001,1536,2001x1999x131,129x131x9001,400x500x4000",
                                 .precision = precision}));
            for (const char* rank : {"2", "33", "130"}) {
                VERIFY_CONFORMS(bench_->runOnce({.algorithm = "nmf",
                                                 .on = {"opencl/tuned"},
                                                 .sizes = "131,1500x201,201x1500,2001x2100",
                                                 .precision = precision,
                                                 .settings = {{"rank", rank}, {"iterations", "5"}}}));
            }
        }
    }

    void aCpusBlockMakesRoomForTheDepthThatIsSet() {
        const Device& device = *bench_->inventory.bestDevice("opencl");
        if (device.type != "cpu") {
            QSKIP("the device is no CPU");
        }
        const auto local = std::ranges::find(device.properties, "CL_DEVICE_LOCAL_MEM_SIZE", &Property::name);
        // So deep that a block of the default width would take twice the local memory.
        const std::int64_t depth = std::get<std::int64_t>(local->value) / 1024;
        const Point point = bench_
                                ->runOnce({.algorithm = "gemm",
                                           .on = {"opencl/tuned"},
                                           .sizes = "70",
                                           .settings = {{"shape", "cpu"}, {"tile-k", std::to_string(depth)}}})
                                .at(0);
        VERIFY_STATUS(point, Status::Ok);
    }

    void splitJobsAreRight_data() { addEveryAlgorithm(); }
    void splitJobsAreRight() {
        const Algorithm& algorithm = fetchedAlgorithm();
        const Environment twoDevices(
            {{"OCL_ICD_VENDORS", installedDriver("pocl.icd")}, {"POCL_DEVICES", "pthread pthread"}});
        static Bench bench;
        if (bench.inventory.findDevice("opencl:0.1") == nullptr) {
            QSKIP("this PoCL does not offer two devices");
        }
        const Setup setup{.algorithm = algorithm.id,
                          .on = {"opencl:0.0+opencl:0.1"},
                          .sizes = algorithm.facts.conformance.awkward.sizes,
                          .settings = algorithm.facts.conformance.awkward.settings};
        if (std::ranges::none_of(bench.inventory.variantsOf(algorithm.id), &VariantInfo::isSplittable)) {
            QVERIFY_THROWS_EXCEPTION(InputError, bench.runOnce(setup));
            return;
        }
        const std::vector<Point> points = bench.runOnce(setup);
        VERIFY_CONFORMS(points);
        QCOMPARE(points.back().result.device, "opencl:0.0+opencl:0.1");
        const std::string shares = textOf(points.back().result.parameters, "shares");
        QVERIFY2(!shares.starts_with("0%") && !shares.ends_with(" 0%"), shares.c_str());
    }

    void partitionsServeAsDevices() {
        const Device& device = *bench_->inventory.bestDevice("opencl");
        const std::vector<std::int64_t> sizes = partitionSizesOf(device);
        if (sizes.empty()) {
            QSKIP("the device cannot be divided");
        }
        const std::vector<Point> points =
            bench_->runOnce({.algorithm = "gemm", .on = {device.id + ":all"}, .sizes = "300"});
        VERIFY_CONFORMS(points);
        QCOMPARE(points.size(), sizes.size());
        QCOMPARE(points.front().result.device, device.id + ":1");
        QCOMPARE(integerOf(points.back().result.parameters, "compute_units"), sizes.back());
    }

    void cleanupTestCase() { bench_.reset(); }
};

QTEST_GUILESS_MAIN(VariantsTest)
#include "variants_test.moc"
