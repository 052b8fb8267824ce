#include "results_driver.h"
#include "ui/help/manual_view.h"
#include "ui/pages/common/copies_view.h"
#include "ui/widgets/table_sorter.h"

#include <QHeaderView>
#include <QListWidget>
#include <QMenuBar>
#include <QRegularExpression>
#include <QTextBlock>

using namespace speedlab;
using namespace speedlab::testing;

namespace {

class Lecturer : public ResultsDriver {
public:
    using ResultsDriver::ResultsDriver;

    bool sees(const QString& name) const {
        QCoreApplication::processEvents();
        return std::ranges::any_of(window.findChildren<QWidget*>(name), &QWidget::isVisible);
    }

    QString tabInFront(const QString& bar) const {
        const auto& tabs = find<QTabBar>(bar);
        return tabs.tabText(tabs.currentIndex());
    }

    void waitForPoints(std::size_t count) {
        waitUntil([&] { return rows().size() == count && !window.workbench().runner().isBusy(); },
                  "the points");
    }

    /// Opens a suite of these runs.
    void openRuns(const Home& home, const std::string& runs) {
        home.write("runs.json", R"({"format": "speedlab-suite", "version": 1, "runs": [)" + runs + "]}");
        drop({home.path("runs.json")});
    }
};

QStringList inSortedOrder(const QStringList& cells, Qt::SortOrder order) {
    QStringList sorted;
    for (const std::size_t row : sortedCells(cells, order)) {
        sorted << cells[static_cast<qsizetype>(row)];
    }
    return sorted;
}

} // namespace

class LectureHallTest : public QObject {
    Q_OBJECT

private slots:
    void cellsSortByValueAndUnit() {
        for (const QStringList& rising : {QStringList{"80.0 ns", "900 µs", "2.00 ms", "1.50 s", "2 min"},
                                          {"0.500×", "est. 9.00×", "10.0× (1 GFLOP/s)", "1.2e+06×"},
                                          {"64", "256x64", "256x1024", "1024"},
                                          {"900 MB/s", "12.0 GB/s", "3.10 TB/s"},
                                          {"1000 bytes", "1 KiB", "1000 KiB", "1 MiB"},
                                          {"−40%", "-5%", "+3%", "+20%"},
                                          {"gemm 64", "Gemm 512", "scan 8"}}) {
            const QStringList falling(rising.rbegin(), rising.rend());
            QCOMPARE(inSortedOrder(falling, Qt::AscendingOrder), rising);
            QCOMPARE(inSortedOrder(rising, Qt::DescendingOrder), falling);
        }
        QCOMPARE(inSortedOrder({"", "wrong", "2×", "10×"}, Qt::DescendingOrder),
                 QStringList({"10×", "2×", "wrong", ""}));
    }

    void onlyAFirstStartOffersThreeWaysIn() {
        const Home home;
        {
            Lecturer user(home);
            user.window.greet();
            user.click("welcomePicture");
            QVERIFY(user.sees("angleSlider"));
        }
        Lecturer user(home);
        user.window.greet();
        QVERIFY(!user.sees("welcome"));
        for (const char* choice : {"welcomeTour", "welcomeComparison"}) {
            user.window.findChild<QAction*>("showWelcome")->trigger();
            user.click(choice);
            QVERIFY(!user.sees("welcome"));
            QCOMPARE(user.sees("suiteTitle"), choice == QString("welcomeTour"));
            QVERIFY(user.find("stop").isEnabled());
            user.click("stop");
        }
    }

    void theManualOpensAndSearches() {
        const Home home;
        Lecturer user(home);
        user.window.showPage("kernels");
        user.press(Qt::Key_F1);
        auto& page = user.find<ManualView>();
        QVERIFY(page.toPlainText().startsWith("The kernel lab"));
        emit page.anchorClicked(QUrl("method.md#users-kernels"));
        QCOMPARE(page.textCursor().block().text(), "Users' kernels");
        user.click("manualBack");
        QCOMPARE(page.page(), "docs/kernel-lab.md");

        user.find<QListWidget>("manualContents").setCurrentRow(0);
        QCOMPARE(page.textCursor().block().text(), "Keys");
        user.type("manualSearch", "bitstream vera");
        QTest::keyClick(&user.find("manualSearch"), Qt::Key_Return);
        QCOMPARE(page.textCursor().selectedText(), "Bitstream Vera");

        user.window.findChild<QAction*>("showAbout")->trigger();
        VERIFY_CONTAINS(user.find("about").findChild<ManualView*>()->toPlainText(), "QCustomPlot");
    }

    void theManualsLinksLeadSomewhere() {
        ManualView view;
        QVERIFY(!view.open("docs/window.md#no-such-heading"));
        std::set<QString> places;
        const QRegularExpression link(R"(\]\(([\w./-]+\.md)(#[\w-]+)?\))");
        for (const QString& page : manualPages()) {
            for (const QRegularExpressionMatch& match : link.globalMatch(manualText(page))) {
                places.insert(QDir::cleanPath(page + "/../" + match.captured(1)) + match.captured(2));
            }
        }
        QVERIFY(places.contains("docs/teaching.md"));
        for (const QString& place : places) {
            QVERIFY2(view.open(place), qPrintable(place));
        }
    }

    void aBannerMovesNothing() {
        const Home home;
        Lecturer user(home);
        const auto placeOfChart = [&user] {
            const QWidget& chart = user.find<ChartView>();
            return QRect(chart.mapTo(&user.window, QPoint()), chart.size());
        };
        const QRect before = placeOfChart();
        user.window.workbench().warn("One line.\nAnd another.");
        QCOMPARE(user.banner(), "One line.\nAnd another.");
        QCOMPARE(placeOfChart(), before);
        QVERIFY(user.window.rect().contains(user.find("banner").geometry()));
    }

    void presentingStepsThroughASuite() {
        const Home home;
        Lecturer user(home);
        user.waitForDevices();
        user.openRuns(home,
                      R"({"algorithm": "dot", "on": ["host/serial"], "size": "64,512,4096", "budget": 0.01},
                               {"algorithm": "norm", "on": ["host/serial"], "size": "64", "budget": 0.01})");
        user.press(Qt::Key_F11);
        QVERIFY(!user.sees("sideBar") && !user.sees("suiteRuns") && !user.sees("points"));
        QVERIFY(user.find<ChartView>().width() > 0.9 * user.window.width());
        user.press(Qt::Key_PageDown);
        user.waitForPoints(3);

        user.press(Qt::Key_F8);
        auto& table = user.find<QTableView>("points");
        QHeaderView& headings = *table.horizontalHeader();
        const auto topCaseAfterClick = [&] {
            QTest::mouseClick(headings.viewport(), Qt::LeftButton, {},
                              {headings.sectionViewportPosition(ResultTable::CaseColumn) + 20, 8});
            Lecturer::clickRow(table, table.verticalHeader()->logicalIndex(0));
            return user.find<ResultsPanel>().chosenRow()->size;
        };
        QCOMPARE(topCaseAfterClick(), "64");
        QCOMPARE(topCaseAfterClick(), "4096");
        QCOMPARE(topCaseAfterClick(), "64");

        user.press(Qt::Key_F9);
        QVERIFY(user.sees("suiteRuns") && user.sees("baseline"));
        user.press(Qt::Key_PageDown);
        QVERIFY(!user.sees("suiteRuns"));
        user.waitForPoints(1);
        user.press(Qt::Key_PageUp);
        QCOMPARE(user.rows().front().algorithm, "dot");

        user.press({"Ctrl+5"});
        user.waitForRows(4);
        user.press(Qt::Key_PageDown);
        QCOMPARE(user.rows().size(), 3U);
        user.press({"Ctrl+3"});
        user.press(Qt::Key_F11);
        QVERIFY(user.sees("sideBar") && user.sees("suiteRuns") && user.window.menuBar()->isVisible());
    }

    void presentingStepsThroughKernelsAndPictures() {
        const Home home;
        Lecturer user(home);
        user.waitForDevices();
        user.press(Qt::Key_F11);
        user.press({"Ctrl+4"});
        QVERIFY(user.find("editor").width() > 0.9 * user.window.width());
        user.press(Qt::Key_PageDown);
        QCOMPARE(user.find<QLabel>("presenterCaption").text(), "gemm / local");
        QCOMPARE(user.tabInFront("sourceViews"), "Changes from naive");
        user.press({"Ctrl+2"});
        user.press(Qt::Key_PageDown);
        QCOMPARE(user.tabInFront("views"), "Inspector");
        user.press(Qt::Key_F9);
        QVERIFY(user.sees("variant"));
        user.openTab("Race");
        QVERIFY(!user.sees("variant") && !user.sees("zoomIn"));
    }

    void enterRunsFromAnyField() {
        const Home home;
        Lecturer user(home);
        user.waitForDevices();
        user.window.showPage("kernels");
        user.type("sizes", "huge");
        QTest::keyClick(&user.find("timeout"), Qt::Key_Return);
        VERIFY_CONTAINS(user.find<QLabel>("status").text(), "'huge' is not a size");

        user.window.showPage("class");
        user.press({"Ctrl+PgDown"});
        user.willChoose({home.path("absent")});
        QTest::keyClick(&user.find("markedSizes"), Qt::Key_Enter);
        VERIFY_CONTAINS(user.banner(), "absent");
    }

    void theSolverLessonShowsEntriesAndCopies() {
        const Home home;
        Lecturer user(home);
        user.waitForDevices();
        user.openRuns(home, R"({"algorithm": "cg", "on": ["host/serial", "opencl/naive", "opencl/tuned"],
                                "size": "1024", "precision": "f32", "budget": 0.01})");
        user.runToEnd();
        const Values naive = user.rows().at(1).values;
        user.openTab("Input");
        QVERIFY(user.find("entries").width() > user.window.width() / 4);
        VERIFY_CONTAINS(user.find("entries").accessibleName(), "5 entries");
        user.openTab("Copies");
        const auto& lanes = dynamic_cast<CopiesView&>(user.find("copies")).lanes();
        QCOMPARE(lanes.size(), 3U);
        QVERIFY(!lanes[0].copiesPerStep);
        QVERIFY(lanes[2].copiesPerStep.value_or(1) < 0.5);
        // A vector goes each way for every product: one a step, and one for the first residual.
        QCOMPARE(integerOf(naive, "copies"), 2 * (integerOf(naive, "iterations") + 1));
        QCOMPARE(integerOf(naive, "copied_bytes"), integerOf(naive, "copies") * 1024 * 4);
    }
};

QTEST_MAIN(LectureHallTest)
#include "lecture_hall_test.moc"
