#include "comparing/references.h"
#include "report/comparison.h"
#include "results/results_file.h"
#include "results_driver.h"
#include "support/sample_results.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QListWidget>
#include <QTableWidget>
#include <QWheelEvent>

using namespace speedlab;
using namespace speedlab::testing;

namespace {

std::string datedRun(const std::string& machine, const std::string& day, std::vector<Result> rows) {
    applyBaseline(rows, "host/serial");
    ResultSet set = savedOn(machine, "Processor of " + machine, rows);
    set.origins[0].machine.date = day + "T12:00:00Z";
    return resultsToJson(set);
}

bool isOnShow(const ResultsDriver& user, const QString& name) {
    QCoreApplication::processEvents();
    return std::ranges::any_of(user.window.findChildren<QWidget*>(name), &QWidget::isVisible);
}

QString outcomeShownTo(const ResultsDriver& user) {
    return isOnShow(user, "outcome") ? user.find<QLabel>("outcome").text() : QString();
}

} // namespace

class ComparingPagesTest : public QObject {
    Q_OBJECT

private slots:
    void twoRunsShowARegression() {
        const Home home;
        ResultsDriver user(home);
        Result before = timedRow("opencl:0.0", "tuned", 1);
        Result after = timedRow("opencl:0.0", "tuned", 1.4);
        before.driver = "1.0";
        after.driver = "2.0";
        // The later one comes first, so only the dates tell which is old.
        user.drop(
            {home.write("b.json", datedRun("desk", "2025-06-02", {timedRow("host", "serial", 2), after})),
             home.write("a.json", datedRun("desk", "2025-06-01", {timedRow("host", "serial", 2), before}))});
        QTRY_VERIFY_WITH_TIMEOUT(outcomeShownTo(user).contains("1 slower, 1 same"), 30'000);
        QCOMPARE(user.window.workbench().history().entries().at(1).date.toUTC().date(), QDate(2025, 6, 1));
        VERIFY_CONTAINS(user.find<QLabel>("differences").text(), "1.0 → 2.0");
        const auto& pairs = user.find<QTableWidget>("pairs");
        QCOMPARE(pairs.item(0, 4)->text(), "0.714×");
        QCOMPARE(pairs.item(0, 5)->foreground().color(), Theme::current().bad);

        user.willChoose({home.path("pairs.csv")});
        user.click("saveComparison");
        VERIFY_CONTAINS(contentOf(home.path("pairs.csv")), "slower");
        user.click("swapRuns");
        QCOMPARE(pairs.item(0, 5)->text(), "faster");
        user.find<QDoubleSpinBox>("threshold").setValue(50);
        VERIFY_CONTAINS(outcomeShownTo(user), "2 same");
    }

    void runsThatShareNothingSaySoAndCanBeRepeated() {
        const Home home;
        ResultsDriver user(home);
        user.waitForDevices();
        Result there = timedRow("host", "serial", 1e-5, "8");
        there.gflops = 2;
        there.sampleSeconds = {1e-5};
        user.drop({home.write("server.json", datedRun("server", "2025-06-01", {there})),
                   home.write("desk.json", datedRun("desk", "2025-06-02", {timedRow("host", "serial", 1)}))});
        QTRY_VERIFY_WITH_TIMEOUT(outcomeShownTo(user).contains("sizes or inputs differ"), 30'000);
        user.openTab("Speedup");
        QVERIFY(user.rows().at(0).speedup && user.rows().at(1).speedup);
        QVERIFY(isOnShow(user, "apart"));
        user.openTab("Best rates");
        QCOMPARE(user.find<QTableWidget>("bestRates").item(0, 1)->text(), "2.00 GFLOP/s");

        user.click("repeat");
        waitUntil([&] { return outcomeShownTo(user).contains("of 1 point"); }, "the comparison");
        QCOMPARE(user.find<QTableWidget>("pairs").item(0, 0)->text(), "gemm 8");
        QCOMPARE(user.find<QListWidget>("runs").item(0)->text(), "Repeat of server");
    }

    void referencesAreOffered() {
        if (references().empty()) {
            QSKIP("this build has no references");
        }
        const Home home;
        ResultsDriver user(home);
        user.click("resultsButton");
        user.find("references").findChild<QMenu*>()->actions().front()->trigger();
        user.waitForRows(loadResults(references().front().path).results.size());
        QCOMPARE(user.rows().front().machine, references().front().machine.label);
    }

    void enterRunsASweep() {
        const Home home;
        ResultsDriver user(home);
        user.waitForDevices();
        user.choose("algorithm", "rotate");
        for (const QCheckBox* box : user.find("compare").findChildren<QCheckBox*>(QRegularExpression("/"))) {
            user.tick(box->objectName(), box->objectName() == "host/serial");
        }
        user.click("moreOptions");
        user.tick("once");
        QVERIFY(!isOnShow(user, "budget") && !isOnShow(user, "countsTraffic"));
        user.type("set-angle", "5");
        user.choose("sweep", "angle");
        QVERIFY(!isOnShow(user, "set-angle"));
        user.type("sweepValues", "0, 45, 90");
        user.type("sizes", "16");
        user.find("sizes").setFocus();
        QTest::keyClick(&user.find("sizes"), Qt::Key_Return);
        user.waitForRows(3);
        QCOMPARE(numberOf(user.rows()[1].parameters, "angle"), 45);
        QTRY_COMPARE(user.chart().x.title, "angle");
    }

    void fieldsWithoutEffectGo() {
        const Home home;
        ResultsDriver user(home);
        user.choose("algorithm", "spmv");
        QVERIFY(isOnShow(user, "set-density") && isOnShow(user, "precision"));
        user.choose("set-matrix", "poisson");
        QVERIFY(!isOnShow(user, "set-density") && isOnShow(user, "set-matrix"));
        user.click("fromFiles");
        QVERIFY(!isOnShow(user, "set-matrix"));
        user.choose("algorithm", "histogram");
        QVERIFY(!isOnShow(user, "precision"));
    }

    void wheelChangesNoField() {
        const Home home;
        const ResultsDriver user(home);
        auto& precisions = user.find<QComboBox>("precision");
        QWheelEvent turn({4, 4}, {}, {}, {0, -120}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(&precisions, &turn);
        QCOMPARE(precisions.currentIndex(), 0);
    }
};

QTEST_MAIN(ComparingPagesTest)
#include "comparing_pages_test.moc"
