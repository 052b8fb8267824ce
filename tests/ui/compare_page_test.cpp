#include "execution/peaks.h"
#include "planning/suites/suite.h"
#include "problem/catalogue.h"
#include "results/results_file.h"
#include "results_driver.h"
#include "support/environment.h"
#include "ui/pages/common/view_picture.h"
#include "ui/widgets/picture_view.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QDoubleSpinBox>
#include <QListWidget>
#include <QPushButton>

using namespace speedlab;
using namespace speedlab::testing;

namespace {

/// Sets up host/serial against the best OpenCL device's naive kernel, which it returns, with little sampling.
QString setUpPair(ResultsDriver& user, const QString& sizes) {
    const Device* device = user.waitForDevices().bestDevice("opencl");
    if (device == nullptr) {
        throw Error("these tests need an OpenCL device, such as PoCL's");
    }
    QString series = asQString(device->id + "/naive");
    for (const QCheckBox* box : user.find("compare").findChildren<QCheckBox*>(QRegularExpression("/"))) {
        user.tick(box->objectName(), box->objectName() == series || box->objectName() == "host/serial");
    }
    user.type("sizes", sizes);
    user.click("moreOptions");
    user.find<QDoubleSpinBox>("budget").setValue(0.02);
    return series;
}

} // namespace

class ComparePageTest : public QObject {
    Q_OBJECT

private slots:
    void runsChartsAndExports() {
        const Home home;
        ResultsDriver user(home);
        const QString device = setUpPair(user, "16, 24");
        user.runToEnd();
        QCOMPARE(std::ranges::count_if(user.rows(), &Result::isOk), 4);
        QTRY_VERIFY(user.chart().series.size() == 2 && user.chart().series[1].points.size() == 2);
        QCOMPARE(user.cell(2, ResultTable::SpeedupColumn), "1.00×");
        VERIFY_CONTAINS(user.find<QLabel>("finding").text(), "At size 24");

        user.openTab("Roofline");
        QTRY_COMPARE(user.chart().guides.size(), 2);
        user.openTab("Speedup");

        const std::vector<Result> before = user.rows();
        user.choose("baseline", device);
        QCOMPARE(user.rows()[2].sampleSeconds, before[2].sampleSeconds);
        QCOMPARE(*user.rows()[2].speedup, 1 / *before[3].speedup);

        user.more("editLabels");
        user.type("chartTitle", "Mine");
        user.type("seriesName", "<b>One core");
        user.click("accept");
        QCOMPARE(user.chart().title, "Mine");
        QCOMPARE(user.cell(0, ResultTable::SeriesColumn), "<b>One core");

        user.more("chartSize");
        user.find<QSpinBox>("chartWidth").setValue(1000);
        user.click("accept");
        user.willChoose({home.path("c.png")});
        user.click("exportPng");
        QCOMPARE(QImage(asQString(home.path("c.png"))).size(), QSize(1000, 1080));
        user.click("copyChart");
        QCOMPARE(QApplication::clipboard()->image().size(), QSize(1000, 1080));

        user.openTab("Input");
        VERIFY_CONTAINS(user.find("inputPictureScale").accessibleDescription(), " to ");
        user.willChoose({home.path("input.png")});
        user.click("exportPng");
        const QImage input(asQString(home.path("input.png")));
        QCOMPARE(input, pictureOfView(*user.find("inputPictureScale").parentWidget()->parentWidget()));
        user.click("copyChart");
        QCOMPARE(QApplication::clipboard()->image(), input);
        user.openTab("Speedup");

        user.willChoose({home.path("plain.csv")});
        user.click("exportCsv");
        QCOMPARE(contentOf(home.path("plain.csv")), resultsToCsv(user.rows()));
        user.more("decimalComma");
        user.willChoose({home.path("comma.csv")});
        user.click("exportCsv");
        QCOMPARE(contentOf(home.path("comma.csv")), resultsToCsv(user.rows(), CsvStyle::DecimalComma));
        for (const std::string extension : {"json", "svg", "html"}) {
            user.willChoose({home.path("r." + extension)});
            user.more(asQString(extension));
        }
        QCOMPARE(loadResults(home.path("r.json")).results, user.rows());
        VERIFY_CONTAINS(contentOf(home.path("r.svg")), "Mine");
        VERIFY_CONTAINS(contentOf(home.path("r.html")), "<h2>Mine</h2>");

        user.more("copyCommand");
        QCOMPARE(
            QApplication::clipboard()->text(),
            QString("speedlab run gemm --on host/serial --on %1 --size 16,24 --baseline %1 --budget 0.02")
                .arg(device));
        user.willChoose({home.path("suite.json")});
        user.more("saveSuite");
        user.waitForBanner("suite.json");
        QCOMPARE(loadSuite(home.path("suite.json")).runs.at(0).setup.sizes, "16,24");

        user.willChoose({home.path("absent/c.png")});
        user.click("exportPng");
        VERIFY_CONTAINS(user.banner(), "absent/c.png");
        QVERIFY(!user.banner().startsWith("Saved"));

        user.type("sizes", "huge");
        user.click("run");
        VERIFY_CONTAINS(user.banner(), "'huge' is not a size");
        QCOMPARE(user.rows().size(), 4);
    }

    void missingPeaksAreMeasuredAfterTheRun() {
        const Home home;
        const Environment emptyCache({{"XDG_CACHE_HOME", home.path("cache")}});
        ResultsDriver user(home);
        user.tick(setUpPair(user, "16"), false);
        const Device host = *user.waitForDevices().findDevice("host");
        QVERIFY(!rememberedPeaks(host));
        user.runToEnd();
        QVERIFY(rememberedPeaks(host));
        QVERIFY(user.rows().at(0).peakGflops > 0);
    }

    void runsBeforeTheDevicesHaveAnsweredAndStops() {
        const Home home;
        ResultsDriver user(home);
        user.type("sizes", "8,3000,3001");
        user.click("run");
        waitUntil([&] { return !user.rows().empty(); }, "the first point");
        // Finished points are on disk while the run goes on.
        QTRY_COMPARE_WITH_TIMEOUT(user.window.workbench().history().entries().size(), 1, 60'000);
        QVERIFY(!user.find("run").isEnabled());
        user.click("stop");
        user.waitForRun();
        QVERIFY(user.rows().front().isOk());
        QCOMPARE(user.rows().back().status, Status::Cancelled);
        VERIFY_CONTAINS(user.find<QLabel>("status").text(), "Stopped");
        const std::string kept = user.window.workbench().history().entries().front().path.toStdString();
        QTRY_COMPARE_WITH_TIMEOUT(loadResults(kept).results, user.rows(), 60'000);
    }

    void comparesPrecisionsAndRemembersTheForm() {
        const Home home;
        {
            ResultsDriver user(home);
            setUpPair(user, "16,24");
            user.choose("precision", "f32 and f64");
            user.runToEnd();
            user.openTab("Error");
            QCOMPARE(user.chart().series.size(), 4);
            QCOMPARE(user.chart().series[2].label, "Host · serial · f64");
            QVERIFY(user.chart().series[2].points[1].y.value_or(0) < *user.chart().series[0].points[1].y);
        }
        ResultsDriver user(home);
        const std::string device = user.waitForDevices().bestDevice("opencl")->id;
        QCOMPARE(user.find<QLineEdit>("sizes").text(), "16,24");
        QVERIFY(user.find<QCheckBox>(asQString(device + "/naive")).isChecked());
        QVERIFY(!user.find<QCheckBox>(asQString(device + "/tuned")).isChecked());
    }

    void formFollowsTheCatalogue() {
        const Home home;
        ResultsDriver user(home);
        user.waitForDevices();
        for (const Algorithm& algorithm : catalogue()) {
            user.choose("algorithm", asQString(algorithm.id));
            for (const Parameter& parameter : algorithm.parameters) {
                QVERIFY(user.find(asQString("set-" + parameter.name)).isEnabled());
            }
            user.more("copyCommand");
            VERIFY_CONTAINS(user.banner(), "speedlab run " + algorithm.id + " --on host/serial");
        }
        user.choose("algorithm", "rotate");
        user.choose("set-filter", "bicubic");
        user.type("set-angle", "steep");
        user.click("run");
        VERIFY_CONTAINS(user.banner(), "steep");
        user.type("set-angle", "45");
        user.more("copyCommand");
        VERIFY_CONTAINS(user.banner(), "--set angle=45 --set filter=bicubic");
    }

    void droppedFilesAreBarsWithInputAndAnswer() {
        const Home home;
        ResultsDriver user(home);
        setUpPair(user, "");
        user.drop({home.write("a.csv", "1,2\n3,4\n"), home.write("ragged.csv", "1,2\n3\n4,5\n"),
                   home.write("b.csv", "1,0\n0,1\n2,2\n")});
        user.waitForBanner("ragged.csv");
        user.willChoose({home.write("right.csv", "1\n10\n")});
        user.click("operand1Button");
        QTRY_VERIFY(user.find<QLabel>("operand1").text().contains("right.csv"));
        user.runToEnd();
        QTRY_COMPARE(user.chart().x.namedTicks.size(), 2);
        QCOMPARE(user.chart().form, ChartModel::Form::Bars);
        VERIFY_CONTAINS(user.chart().x.namedTicks[1].label, "b.csv");

        ResultsDriver::clickRow(user.find<QTableView>("points"), 1);
        user.openTab("Input");
        const Image& picture = user.find<PictureView>("inputPicture").picture();
        QVERIFY(picture.width > 0 && picture.width == picture.height);
        user.openTab("Answer");
        waitUntil([&] { return user.find<QLabel>("answerWords").text().startsWith("From "); }, "the answer");
        user.willChoose({home.path("product.csv")});
        user.find<QPushButton>("saveAnswer").menu()->actions().at(0)->trigger();
        user.waitForBanner("product.csv");
        const Matrix product = toDense(loadFile(home.path("product.csv")).input.data, Precision::F64);
        QCOMPARE(product.at(0, 0), 21);
        QCOMPARE(product.at(1, 0), 43);
    }

    void stepsThroughASuite() {
        const Home home;
        ResultsDriver user(home);
        user.drop({home.write(
            "broken.json", R"({"format": "speedlab-suite", "version": 1, "runs": [{"algorithm": "gem"}]})")});
        user.waitForBanner("gem");
        user.drop({home.write("mine.json",
                              R"({"format": "speedlab-suite", "version": 1, "title": "<b>Tour", "runs": [
            {"algorithm": "gemm", "on": ["host/serial", "opencl:9.9"], "size": "8,16", "once": true, "chart": "time", "notes": "First.",
             "published": {"author": "A, 2013", "hardware": "B", "sizes": ["8"], "seconds": {"serial": [2]}}},
            {"algorithm": "rotate", "on": ["host/serial"], "size": "8", "once": true, "notes": "Second."}]})")});
        QCOMPARE(user.find<QLabel>("suiteTitle").text(), "<b>Tour");
        QCOMPARE(user.find<QLabel>("suiteNotes").text(), "First.");
        QVERIFY(!user.window.workbench().runner().isBusy());
        user.runToEnd();
        QCOMPARE(std::ranges::count(user.rows(), Status::Skipped, &Result::status), 2);
        QTRY_VERIFY(user.chart().series.size() == 3 && user.chart().series.back().isHistorical);

        user.click("next");
        user.waitForRun();
        QCOMPARE(user.find<QLabel>("suiteNotes").text(), "Second.");
        QCOMPARE(user.rows().at(0).algorithm, "rotate");
        user.willChoose({home.path("tour.html")});
        user.more("html");
        QCOMPARE(asQString(contentOf(home.path("tour.html"))).count("class=\"notes\""), 2);

        ResultsDriver::clickRow(user.find<QListWidget>("suiteRuns"), 0);
        QCOMPARE(user.rows().size(), 4);
        user.click("editRun");
        QTRY_VERIFY(user.find("compare").findChild<QLineEdit*>("sizes")->isVisible());
        QCOMPARE(user.find<QLineEdit>("sizes").text(), "8,16");
    }

    void menuOpensEveryBuiltInSuite() {
        const Home home;
        ResultsDriver user(home);
        for (const Suite& suite : builtInSuites()) {
            user.window.findChild<QAction*>(asQString(suite.name))->trigger();
            QCOMPARE(user.find<QLabel>("suiteTitle").text(), asQString(suite.title));
            QCOMPARE(user.find<QListWidget>("suiteRuns").count(), std::ssize(suite.runs));
        }
    }
};

QTEST_MAIN(ComparePageTest)
#include "compare_page_test.moc"
