#include "report/comparison.h"
#include "results/results_file.h"
#include "results_driver.h"
#include "support/sample_results.h"

#include <QApplication>
#include <QListWidget>
#include <QMenuBar>

using namespace speedlab;
using namespace speedlab::testing;

namespace {

/// A machine whose host takes `seconds` at the first size, and whose card is twice as fast.
std::string resultsOf(const std::string& machine, double seconds) {
    ResultSet set =
        savedOn(machine, "Processor of " + machine,
                {timedRow("host", "serial", seconds), timedRow("opencl:0.0", "tuned", seconds / 2),
                 timedRow("host", "serial", 8 * seconds, "128"),
                 timedRow("opencl:0.0", "tuned", 4 * seconds, "128")});
    applyBaseline(set.results, "host/serial");
    return resultsToJson(set);
}

} // namespace

/// The history, and what the window does for all pages.
class ResultsPageTest : public QObject {
    Q_OBJECT

private slots:
    void overlaysMachinesOnOneBaseline() {
        const Home home;
        ResultsDriver user(home);
        user.drop({home.write("laptop.json", resultsOf("laptop", 10))});
        user.waitForRows(4);
        user.willChoose({home.write("server.json", resultsOf("server", 1))});
        user.click("import");
        user.leaveChanges();
        user.waitForRows(8);
        QCOMPARE(user.cell(7, ResultTable::SeriesColumn), "server: Card · tuned");
        QCOMPARE(*user.rows()[7].speedup, 20);
        user.choose("baseline", "host/serial");
        QCOMPARE(*user.rows()[7].speedup, 2);

        auto& runs = user.find<QListWidget>("runs");
        user.drop({home.path("laptop.json")});
        user.waitForRows(4);
        QCOMPARE(runs.count(), 2);

        user.drop({home.write("again.json", resultsOf("laptop", 5))});
        QTRY_COMPARE(runs.count(), 3);
        ResultsDriver::clickRow(runs, 2, Qt::ControlModifier);
        user.leaveChanges();
        user.waitForRows(8);
        QCOMPARE(user.cell(4, ResultTable::SeriesColumn), "again: Host · serial");
        QCOMPARE(*user.rows()[4].speedup, 2);
    }

    void renamesReplaysAndDeletes() {
        const Home home;
        const QString title = "<b>50% / done";
        {
            ResultsDriver user(home);
            user.drop({home.write("a.json", resultsOf("a", 1))});
            user.waitForRows(4);
            user.click("rename");
            user.type("runTitle", title);
            user.click("accept");
        }
        ResultsDriver user(home);
        user.click("resultsButton");
        user.waitForRows(4);
        auto& runs = user.find<QListWidget>("runs");
        QCOMPARE(runs.item(0)->text(), title);

        user.click("replay");
        QVERIFY(user.rows().size() < 4);
        user.waitForRows(4);

        user.click("delete");
        user.click("reject");
        QCOMPARE(user.window.workbench().history().entries().size(), 1);
        user.click("delete");
        user.click("accept");
        user.waitForRows(0);
        QCOMPARE(runs.count(), 0);
    }

    void damagedFilesAreNamedAndCostNoOther() {
        const Home home;
        ResultsDriver user(home);
        const std::string whole = resultsOf("a", 1);
        user.drop({home.write("cut.json", whole.substr(0, 500)), home.write("good.json", whole)});
        user.waitForBanner("cut.json");
        user.waitForRows(4);
        user.drop({home.write("later.json", R"({"format": "speedlab-results", "version": 99})")});
        user.waitForBanner("later.json");
        user.drop({home.write("noise.bmp", "BM?")});
        user.waitForBanner("noise.bmp");
        auto& runs = user.find<QListWidget>("runs");
        QCOMPARE(runs.count(), 1);

        home.write("data/speedlab/history/20200101-000000-000 rotten.json", "{");
        user.click("compareButton");
        user.click("resultsButton");
        ResultsDriver::clickRow(runs, 1, Qt::ControlModifier);
        user.waitForBanner("rotten.json");
        QCOMPARE(user.rows().size(), 4);
        QCOMPARE(runs.count(), 2);
    }

    void historyThatCannotBeWrittenIsReported() {
        const Home home;
        home.write("data", "a file where the folder should be");
        ResultsDriver user(home);
        user.drop({home.write("a.json", resultsOf("a", 1))});
        user.waitForBanner("The history could not be updated");
    }

    void filesGoToTheirPageByContent() {
        const Home home;
        ResultsDriver user(home);
        user.drop({home.write("picture.csv", home.saved("p.png", Image(3, 2)))});
        QTRY_VERIFY(user.window.findChild<QWidget*>("image")->isVisible());
        user.willChoose({home.write("matrix.json", "1;2\n3;4\n")});
        user.press(QKeySequence::Open);
        user.waitForBanner("matrix.json is in the form");
        VERIFY_CONTAINS(user.find<QLabel>("operand0").text(), "matrix.json (2x2)");

        emit user.window.menuBar()->actions().front()->menu()->aboutToShow();
        const QList<QAction*> recent = user.window.findChild<QMenu*>("recentFiles")->actions();
        QCOMPARE(recent.size(), 2);
        VERIFY_CONTAINS(recent[0]->text(), "matrix.json");
    }

    void droppedFileMayHaveALatin1Name() {
        const Home home;
        ResultsDriver user(home);
        saveFile(home.path("caf\xe9.csv"), Matrix(2, 3));
        user.drop({home.path("caf\xe9.csv")});
        user.waitForBanner("café.csv is in the form");
    }

    void keysSwitchPagesAndPresent() {
        const Home home;
        ResultsDriver user(home);
        user.waitForDevices();
        user.find("algorithm").setFocus();
        QStringList stops;
        for (int stop = 0; stop < 4; ++stop) {
            QTest::keyClick(QApplication::focusWidget(), Qt::Key_Tab);
            stops << QApplication::focusWidget()->objectName();
        }
        QCOMPARE(stops, QStringList({"generated", "sizes", "precision", "sweep"}));

        user.press({"Ctrl+5"});
        const int letters = user.find("views").fontMetrics().height();
        user.press(Qt::Key_F11);
        QVERIFY(user.window.isFullScreen());
        QVERIFY(user.find("views").fontMetrics().height() > letters);
        user.press(Qt::Key_Escape);
        QVERIFY(!user.window.isFullScreen());
        QCOMPARE(user.find("views").fontMetrics().height(), letters);
    }
};

QTEST_MAIN(ResultsPageTest)
#include "results_page_test.moc"
