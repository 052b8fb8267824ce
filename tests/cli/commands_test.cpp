#include "cli/program.h"
#include "results/results_file.h"
#include "support/sample_results.h"

#include <QColorSpace>
#include <QDir>
#include <QImage>

using namespace speedlab;
using namespace speedlab::testing;

namespace {

/// As Qt reads them, without the colour space that a file may name.
QImage pixelsOf(const QString& path) {
    QImage image = QImage(path).convertToFormat(QImage::Format_ARGB32);
    image.setColorSpace({});
    return image;
}

} // namespace

class CommandsTest : public QObject {
    Q_OBJECT

private slots:
    void profileRefusesWhatItCannotDoBeforeItRuns() {
        Program speedlab;
        for (const auto& [arguments, cause] : {std::pair{"--chart speedup", "choose from bandwidth, latency"},
                                               {"--export profile.txt", "must end in"},
                                               {"--on opencl/tuned", "opencl/tuned"}}) {
            const Ending ending = speedlab(QString("profile ") + arguments);
            VERIFY_EXIT(ending, 2);
            VERIFY_CONTAINS(ending.errors, cause);
        }
    }

    void passesEveryGoodBmpThroughADeviceUnchanged() {
        SKIP_WITHOUT_TEST_DATA();
        Program speedlab;
        int good = 0;
        for (const auto& row : readTable("bmp/expected.tsv")) {
            if (row["set"] == "good") {
                ++good;
                const Ending ending = speedlab(
                    QString(R"(run rotate --input "%1" --set angle=0 --on opencl --once --output o.png)")
                        .arg(dataPath("bmp/" + row["file"])));
                VERIFY_EXIT(ending, 0);
                QCOMPARE(pixelsOf(asQString(speedlab.path("o.png"))),
                         pixelsOf(dataPath("bmp/" + row["reference_png"])));
            }
        }
        QVERIFY(good > 0);
    }

    void multipliesFilesInAnyLocale() {
        Program speedlab;
        speedlab.environment.insert("LC_ALL", "de_DE.UTF-8");
        speedlab.write("größe.csv", "1,5;2;3\n4;5;6\n");
        speedlab.write("b.csv", "1\n10\n100\n");
        const Ending ending =
            speedlab("run gemm --input größe.csv --input b.csv --on opencl --once --budget 0.5 "
                     "--output c.csv --output product=c.mtx --format csv --csv-style decimal-comma");
        VERIFY_EXIT(ending, 0);
        QCOMPARE(speedlab.read("c.csv"), "321.5\n654\n");
        VERIFY_CONTAINS(speedlab.read("c.mtx"), "2 1\n321.5\n654\n");
        QVERIFY(ending.output.startsWith("algorithm;device;"));
        VERIFY_CONTAINS(ending.output, "größe.csv");
    }

    void takesACaseForEachFile() {
        Program speedlab;
        speedlab.write("a.csv", "1\n");
        speedlab.write("b.csv", "2\n");
        const Ending ending = speedlab("run gemm --each a.csv b.csv --on host/serial --once --format json");
        VERIFY_EXIT(ending, 0);
        QCOMPARE(ending.rows().size(), 2);
        QCOMPARE(ending.rows().at(1)["input"], "b.csv");
    }

    void printsATableAndNamesTheWinner() {
        Program speedlab;
        const Ending ending = speedlab("run gemm --size 16..32 --budget 0.02");
        VERIFY_EXIT(ending, 0);
        QVERIFY(ending.output.startsWith("gemm in f32, against host/serial\n"));
        VERIFY_CONTAINS(ending.output, "1.00×");
        VERIFY_CONTAINS(ending.output, "\nAt size 32");
        VERIFY_CONTAINS(ending.errors, "[1/");
    }

    void revisitsCheapPointsUnlessTheBudgetIsShort() {
        Program speedlab;
        speedlab.write("s.json", R"({"format": "speedlab-suite", "version": 1, "title": "T", "runs": [
            {"algorithm": "dot", "size": "100", "on": ["host/serial"], "budget": 0.5},
            {"algorithm": "dot", "size": "200", "on": ["host/serial"], "budget": 0.05},
            {"algorithm": "dot", "size": "300", "on": ["host/serial"], "budget": 0.5}]})");
        for (const auto& [command, wanted] :
             {std::pair<QString, std::vector<int>>{"run dot --size 100,200 --on host/serial --budget 0.5",
                                                   {3, 3}},
              {"suite s.json", {3, 0, 3}}}) {
            const Ending ending = speedlab(command + " --format json");
            VERIFY_EXIT(ending, 0);
            std::vector<int> visits;
            for (const QJsonValueConstRef row : ending.rows()) {
                visits.push_back(row.toObject().value("parameters")["visits"].toInt());
            }
            QCOMPARE(visits, wanted);
        }
    }

    void failsAndWritesNoAnswerWhenNothingIsOk() {
        Program speedlab;
        const Ending ending = speedlab("run gemm --on opencl --size 2000000 --output c.npy --format json");
        VERIFY_EXIT(ending, 1);
        QCOMPARE(ending.rows().at(0)["status"], "skipped");
        QVERIFY(!speedlab.has("c.npy"));
        VERIFY_EXIT(speedlab("run gemm --on opencl --size 8,2000000 --once"), 0);
    }

    void callsAnInputUnusableWhenAJobRefusesIt() {
        Program speedlab;
        speedlab.write("huge.csv", "1e300\n");
        const Ending ending = speedlab("run gemm --input huge.csv --precision f32 --on host/serial --once");
        VERIFY_EXIT(ending, 2);
        VERIFY_CONTAINS(ending.errors, "huge.csv");
    }

    void exportsEveryFormat() {
        Program speedlab;
        const Ending ending =
            speedlab("run gemm --on host/serial --on host/openmp --size 8..32 --once --format json "
                     "--export r.json --export r.csv --export r.png --export r.pdf --export r.svg "
                     "--export r.html --chart time --chart-size 800x500 --title <b>Mine");
        VERIFY_EXIT(ending, 0);
        QCOMPARE(asQString(speedlab.read("r.json")), ending.output);
        QCOMPARE(asQString(speedlab.read("r.csv")), speedlab("show r.json --format csv").output);
        QCOMPARE(QImage(asQString(speedlab.path("r.png"))).size(), QSize(800, 500));
        QVERIFY(speedlab.read("r.pdf").starts_with("%PDF-"));
        VERIFY_CONTAINS(speedlab.read("r.svg"), "&lt;b&gt;Mine");
        VERIFY_CONTAINS(speedlab.read("r.html"), "&lt;b&gt;Mine");
    }

    void stillExportsWhenStandardOutputIsFull() {
        SKIP_ON_WINDOWS("no device is always full");
        Program speedlab;
        speedlab.process.setStandardOutputFile("/dev/full");
        const Ending ending = speedlab("run gemm --on host/serial --size 8 --once --export r.json");
        VERIFY_EXIT(ending, 1);
        VERIFY_CONTAINS(ending.errors, "standard output cannot be written");
        QCOMPARE(loadResults(speedlab.path("r.json")).results.size(), 1U);
    }

    void keepsFinishedPointsWhenStopped_data() {
        QTest::addColumn<bool>("isKilled");
        QTest::newRow("Ctrl-C") << false;
        if (!onWindows) {
            QTest::newRow("terminated") << false;
        }
        QTest::newRow("killed") << true;
    }

    void keepsFinishedPointsWhenStopped() {
        QFETCH(const bool, isKilled);
        Program speedlab;
        speedlab.start("run gemm --on host/serial --size 8,4000,4001 --once --export r.json --output c.npy");
        QTRY_VERIFY_WITH_TIMEOUT(speedlab.has("r.json"), 120'000);
        if (isKilled) {
            speedlab.process.kill();
        } else if (QTest::currentDataTag() == QString("terminated")) {
            speedlab.process.terminate();
        } else {
            pressCtrlC(speedlab.process.processId());
        }
        const Ending ending = speedlab.finish();

        const std::vector<Result> rows = loadResults(speedlab.path("r.json")).results;
        QVERIFY(rows.at(0).isOk() && rows.size() < 3);
        QCOMPARE(QDir(asQString(speedlab.path(""))).entryList(QDir::Files | QDir::Hidden), {"r.json"});
        if (!isKilled) {
            VERIFY_EXIT(ending, 1);
            VERIFY_CONTAINS(ending.output, "host/serial  ok");
            QVERIFY(rows.size() == 1 || rows[1].status == Status::Cancelled);
        }
    }

    void checksAndRanksEditedKernels() {
        Program speedlab;
        const Ending stock = speedlab("kernel gemm/naive");
        VERIFY_EXIT(stock, 0);
        speedlab.write("good.cl", stock.output.toStdString());
        speedlab.write("wrong.cl", QString(stock.output).replace("sum +=", "sum -=").toStdString());
        speedlab.write("broken.cl", "\n\nno OpenCL at all;\n");
        const Ending ending = speedlab("run gemm --on opencl/naive --size 20 --once --export r.json "
                                       "--kernel wrong.cl --kernel broken.cl --kernel good.cl");
        VERIFY_EXIT(ending, 1);
        QStringList verdicts;
        for (const Result& row : loadResults(speedlab.path("r.json")).results) {
            verdicts << asQString(row.variant + " " + toText(row.status));
        }
        QCOMPARE(verdicts.join(", "), "wrong.cl wrong, broken.cl failed, good.cl ok");
        VERIFY_CONTAINS(ending.output, "broken.cl:3:");
        QVERIFY(ending.output.contains(
            QRegularExpression(R"(\n +1  opencl:\S+/good.cl .*\n +opencl:\S+/wrong.cl +wrong at)")));
    }

    void aWarningCostsTheRankButNotTheExitCode() {
        Program speedlab;
        speedlab.environment.insert("SPEEDLAB_OCLGRIND", "absent");
        speedlab.write("square.cl", contentOf(testFile("data/field/square-only.cl")));
        speedlab.write("good.cl", speedlab("kernel gemm/naive").output.toStdString());
        const Ending ending = speedlab("run gemm --on opencl/naive --size 32,33 --once --export r.json "
                                       "--export r.html --kernel square.cl --kernel good.cl");
        VERIFY_EXIT(ending, 0);
        QCOMPARE(ending.errors.count("square.cl: it fails at other sizes"), 1);
        VERIFY_CONTAINS(ending.errors, "good.cl: races were not looked for: Oclgrind is not installed");
        QVERIFY(ending.output.contains(
            QRegularExpression(R"(\n +1  opencl:\S+/good.cl .*\n +opencl:\S+/square.cl .*with a warning)")));
        for (const Result& row : loadResults(speedlab.path("r.json")).results) {
            QVERIFY(row.isOk());
            QCOMPARE(row.warnings.size(), row.variant == "square.cl" ? 1 : 0);
        }
        VERIFY_CONTAINS(speedlab.read("r.html"), "ok, but it fails at other sizes");
    }

    void tunesWithinItsBudget() {
        Program speedlab;
        speedlab.environment.insert("XDG_CONFIG_HOME", asQString(speedlab.path("")));
        speedlab.environment.insert("XDG_DATA_HOME", asQString(speedlab.path("")));
        const Ending ending = speedlab("tune gemm --on opencl/local --size 32 --budget 2 --format json");
        VERIFY_EXIT(ending, 0);
        const QJsonObject json = ending.json();
        QVERIFY(json["timed"].toInt() > 0 && json["parameters"]["tile"].toInt() > 0);
        QCOMPARE(QFile::exists(json["file"].toString()), json["kept"].toBool());
    }

    void showsMachinesAgainstOneBaseline() {
        Program speedlab;
        speedlab.write("a.json", resultsToJson(savedOn("old", "Xeon", {timedRow("host", "serial", 8)})));
        speedlab.write("b.json", resultsToJson(savedOn("new", "Epyc", {timedRow("opencl:0.0", "tuned", 2)})));
        const Ending ending =
            speedlab("show a.json b.json --baseline old@host/serial --format json --export m.png");
        VERIFY_EXIT(ending, 0);
        QCOMPARE(ending.rows().at(1)["machine"], "new");
        QCOMPARE(ending.rows().at(1)["speedup"], 4);
        QVERIFY(speedlab.has("m.png"));
        VERIFY_CONTAINS(speedlab("show a.json b.json --baseline new@opencl/tuned").output, "0.250×");
        const Ending unknown = speedlab("show a.json --baseline new@host/serial");
        VERIFY_EXIT(unknown, 2);
        VERIFY_CONTAINS(unknown.errors, "these results have old@host/serial");
    }

    void runsASuiteFromItsOwnFolder() {
        Program speedlab;
        speedlab.write("class/s.json", contentOf(testFile("fixtures/suite-v1.json")));
        speedlab.write("class/a.csv", "3\n");
        speedlab.write("class/b.csv", "5\n");
        const Ending ending =
            speedlab("suite class/s.json --export all.json --export c.png --export all.html");
        VERIFY_EXIT(ending, 0);
        for (const char* part : {"Version 1\n=========", "Look.", "historical: old", "Summary"}) {
            VERIFY_CONTAINS(ending.output, part);
        }
        QCOMPARE(speedlab.read("class/c.csv"), "15\n");
        QCOMPARE(loadResults(speedlab.path("all.json")).results.size(), 7U);
        QCOMPARE(QImage(asQString(speedlab.path("c-1-rotate.png"))).size(), QSize(800, 600));
        QVERIFY(speedlab.has("c-2-gemm.png") && speedlab.has("class/times.csv"));
        VERIFY_CONTAINS(speedlab.read("all.html"), "Turning");
    }

    void skipsWhatASuiteCannotFind() {
        Program speedlab;
        speedlab.environment.insert("OCL_ICD_VENDORS", asQString(speedlab.path("")));
        const Ending ending = speedlab("suite classic-gemm --short --once --format json");
        VERIFY_EXIT(ending, 0);
        QCOMPARE(ending.rows().last().toObject()["status"], "skipped");
        VERIFY_CONTAINS(ending.rows().last().toObject()["message"].toString(), "no opencl device");
    }
};

QTEST_GUILESS_MAIN(CommandsTest)
#include "commands_test.moc"
