#include "cli/program.h"
#include "results/results_file.h"
#include "support/sample_results.h"

using namespace speedlab;
using namespace speedlab::testing;

class CompareTest : public QObject {
    Q_OBJECT

    Program speedlab_;

    void save(const std::string& name, double cardSeconds, const std::string& size = "64") {
        speedlab_.write(name, resultsToJson(savedOn("desk", "Processor",
                                                    {timedRow("host", "serial", 2, size),
                                                     timedRow("opencl:0.0", "tuned", cardSeconds, size)})));
    }

private slots:
    void initTestCase() {
        save("old.json", 1);
        save("new.json", 1.4);
    }

    void regressionSetsTheExitCode() {
        const Ending ending = speedlab_("compare old.json new.json --format json --export pairs.csv "
                                        "--export report.html --export ratios.svg");
        VERIFY_EXIT(ending, 1);
        const QJsonObject row = ending.json()["rows"].toArray().at(1).toObject();
        QCOMPARE(row["device_name"], "Card");
        QCOMPARE(row["verdict"], "slower");
        QCOMPARE(row["ratio"].toDouble(), 1 / 1.4);
        QCOMPARE(ending.json()["geometric_mean"].toDouble(), std::sqrt(1 / 1.4));
        for (const char* name : {"pairs.csv", "report.html"}) {
            VERIFY_CONTAINS(speedlab_.read(name), "slower");
        }
        VERIFY_CONTAINS(speedlab_.read("ratios.svg"), "new.json against old.json");
        VERIFY_EXIT(speedlab_("compare new.json old.json"), 0);
        VERIFY_EXIT(speedlab_("compare old.json new.json --threshold 0.5"), 0);
    }

    void wrongCallsNameTheirCause() {
        save("other.json", 1, "128");
        speedlab_.write("later.json", R"({"format": "speedlab-results", "version": 2})");
        for (const auto& [call, cause] : {std::pair{"compare old.json other.json", "nothing in common"},
                                          {"compare old.json later.json", "from a newer Speedlab"},
                                          {"repeat later.json", "from a newer Speedlab"},
                                          {"compare old.json new.json --threshold 5%", "--threshold"},
                                          {"compare old.json new.json --export old.json", "replace an input"},
                                          {"repeat old.json --export old.json", "replace an input"},
                                          {"run gemm --sweep tile", "KEY=LIST"}}) {
            const Ending ending = speedlab_(call);
            VERIFY_EXIT(ending, 2);
            VERIFY_CONTAINS(ending.errors, cause);
        }
    }

    void repeatedSweepPairsWithItsSource() {
        VERIFY_EXIT(speedlab_("run rotate --on host/serial --size 16 --set angle=10 --seed 5 --once "
                              "--sweep filter=nearest,bicubic --export first.json"),
                    0);
        const Ending again = speedlab_("repeat first.json --format json --export second.json");
        VERIFY_EXIT(again, 0);
        const QJsonObject parameters = again.rows().at(1).toObject()["parameters"].toObject();
        QCOMPARE(parameters["filter"], "bicubic");
        QCOMPARE(parameters["angle"].toDouble(), 10);
        QCOMPARE(parameters["seed"].toInt(), 5);
        const QJsonObject comparison = speedlab_("compare first.json second.json --format json").json();
        QCOMPARE(comparison["rows"].toArray().size(), 2);
        QVERIFY(comparison["unmatched"].toArray().isEmpty());
    }

    void repeatNeedsTheSameInput() {
        speedlab_.write("m.csv", "1,2\n3,4\n");
        VERIFY_EXIT(speedlab_("run transpose --on host/serial --input m.csv --once --export file.json"), 0);
        QCOMPARE(speedlab_("repeat file.json --format json").rows().at(0).toObject()["input"], "m.csv");
        speedlab_.write("m.csv", "1,2\n3,5\n");
        VERIFY_CONTAINS(speedlab_("repeat file.json").errors, "no file m.csv with the recorded content");
    }
};

QTEST_GUILESS_MAIN(CompareTest)
#include "compare_test.moc"
