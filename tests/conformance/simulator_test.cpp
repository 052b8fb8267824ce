#include "conformance/cases.h"
#include "core/base/text.h"
#include "explanation/simulator.h"
#include "support/environment.h"

#include <QFile>
#include <QTemporaryDir>

using namespace speedlab;

/// The kernels under Oclgrind, which finds races and stray accesses that a right answer hides, and which can
/// pose as a very small device. It runs the kernels shaped for GPUs where there is none.
class SimulatorTest : public QObject {
    Q_OBJECT

    using Variables = std::map<std::string, std::string>;

    /// Oclgrind as the only driver, and what it has logged.
    class Simulator {
    public:
        explicit Simulator(const Variables& options) : options(options), options_(options) {}

        const Variables options;

        std::string log() const {
            QFile file(folder_.filePath("log"));
            return file.open(QFile::ReadOnly) ? file.read(2000).toStdString() : "";
        }

    private:
        QTemporaryDir folder_;
        Environment options_;
        Environment driver_{{{"OCL_ICD_VENDORS", oclgrindDriver()},
                             // Its threads mostly wait for one another's locks.
                             {"OCLGRIND_NUM_THREADS", "1"},
                             // Oclgrind deletes an image as if it were a buffer.
                             {"ASAN_OPTIONS", "new_delete_type_mismatch=0"},
                             {"OCLGRIND_LOG", folder_.filePath("log").toStdString()}}};

    public:
        Bench bench;
    };

    std::unique_ptr<Simulator> simulator_;

    /// The last one serves again, with the programs that it has built, unless it has logged something.
    Simulator& simulatorWith(const Variables& options) {
        if (!simulator_ || simulator_->options != options || !simulator_->log().empty()) {
            simulator_.reset();
            simulator_ = std::make_unique<Simulator>(options);
        }
        return *simulator_;
    }

    Simulator& raceFinder(Variables options = {}) {
        options["OCLGRIND_DATA_RACES"] = "1";
        return simulatorWith(options);
    }

    /// Our own variants, `tuned` in each of `shapes`.
    static void runKernels(Simulator& simulator, const Algorithm& algorithm,
                           const std::vector<std::string>& shapes, const TestCase& where) {
        for (const VariantInfo& variant : simulator.bench.inventory.variantsOf("opencl", algorithm.id)) {
            // A case may be meant for the variants that have a parameter.
            if (!std::ranges::all_of(where.settings, [&](const auto& setting) {
                    return std::ranges::count(algorithm.parameters, setting.first, &Parameter::name) +
                               std::ranges::count(variant.parameters, setting.first, &Parameter::name) !=
                           0;
                })) {
                continue;
            }
            const bool shaped = std::ranges::count(variant.parameters, "shape", &Parameter::name) != 0;
            for (std::size_t shape = 0; shape < (shaped ? shapes.size() : 1) && variant.isEditable();
                 ++shape) {
                Setup setup{.algorithm = algorithm.id,
                            .on = {"opencl/" + variant.name},
                            .sizes = where.sizes,
                            .settings = where.settings,
                            .timing = Timing::Untimed};
                if (shaped) {
                    setup.settings["shape"] = shapes[shape];
                }
                VERIFY_CONFORMS(simulator.bench.run(setup));
                QVERIFY2(simulator.log().empty(), (variant.name + simulator.log()).c_str());
            }
        }
    }

private slots:
    void initTestCase() {
        if (oclgrindDriver().empty()) {
            QSKIP("Oclgrind is not installed");
        }
    }

    void aMissingBarrierIsNoticed() {
        std::string source = editableKernel("gemm/local.cl");
        source.replace(source.rfind("barrier("), 8, "(void)(");
        Simulator& simulator = raceFinder();
        simulator.bench.runOnce(
            {.algorithm = "gemm", .on = {"opencl/local"}, .sizes = "20", .kernels = {{"racy.cl", source}}});
        QVERIFY(simulator.log().find("data race") != std::string::npos);
    }

    void kernelsAreFreeOfRaces_data() { addEveryAlgorithm(); }
    void kernelsAreFreeOfRaces() {
        const Algorithm& algorithm = fetchedAlgorithm();
        if (algorithm.facts.conformance.simulated.sizes.empty()) {
            QSKIP("its smallest size is too large to simulate, and its kernels are another algorithm's");
        }
        Simulator& simulator = raceFinder();
        std::vector<TestCase> cases = withEveryChoice(algorithm, algorithm.facts.conformance.simulated);
        std::ranges::copy(algorithm.facts.conformance.moreSimulated, std::back_inserter(cases));
        for (const TestCase& where : cases) {
            runKernels(simulator, algorithm, {"gpu", "cpu"}, where);
        }
    }

    /// The smallest systems would take only one of these ways.
    void solversAreFreeOfRacesHoweverFused() {
        Simulator& simulator = raceFinder();
        for (const auto& [algorithm, tolerance] : {std::pair("jacobi", "0.6"), {"cg", "0.3"}}) {
            for (const char* shape : {"gpu", "cpu"}) {
                for (const char* fusion : {"none", "step"}) {
                    VERIFY_CONFORMS(simulator.bench.run(
                        {.algorithm = algorithm,
                         .on = {"opencl/tuned"},
                         .sizes = "35",
                         .settings = {{"shape", shape}, {"fusion", fusion}, {"tolerance", tolerance}},
                         .timing = Timing::Untimed}));
                    QVERIFY2(simulator.log().empty(), simulator.log().c_str());
                }
            }
        }
    }

    void savedKernelsStillRun_data() { addEveryAlgorithm(); }
    void savedKernelsStillRun() {
        TestCase where = fetchedAlgorithm().facts.conformance.simulated;
        where.sizes = split(where.sizes, ',').back();
        Simulator& simulator = simulatorWith({});
        const std::vector<Point> points = runSavedKernels(simulator.bench, fetchedAlgorithm(), where);
        if (points.empty()) {
            QSKIP("no release has printed a kernel of its own");
        }
        VERIFY_CONFORMS(points);
    }

    void kernelsAdaptToSmallDevices_data() {
        QTest::addColumn<QString>("algorithm");
        QTest::addColumn<int>("items");
        for (const int items : {1, 12, 64}) {
            for (const Algorithm& algorithm : catalogue()) {
                QTest::addRow("%s, %d", algorithm.id.c_str(), items)
                    << QString::fromStdString(algorithm.id) << items;
            }
        }
    }
    void kernelsAdaptToSmallDevices() {
        const Algorithm& algorithm = fetchedAlgorithm();
        if (algorithm.facts.conformance.simulated.sizes.empty()) {
            QSKIP("its smallest size is too large to simulate, and its kernels are another algorithm's");
        }
        QFETCH(int, items);
        runKernels(raceFinder({{"OCLGRIND_MAX_WGSIZE", std::to_string(items)},
                               {"OCLGRIND_LOCAL_MEM_SIZE", "16384"}}),
                   algorithm, {"gpu"},
                   withEveryChoice(algorithm, algorithm.facts.conformance.simulated).back());
    }

    void cleanupTestCase() { simulator_.reset(); }
};

QTEST_GUILESS_MAIN(SimulatorTest)
#include "simulator_test.moc"
