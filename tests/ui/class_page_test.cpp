#include "page_driver.h"
#include "planning/examples.h"
#include "ui/pages/kernels/code_editor.h"
#include "ui/widgets/picture_view.h"

#include <QPushButton>
#include <QTableWidget>

using namespace speedlab;
using namespace speedlab::testing;

class ClassPageTest : public QObject {
    Q_OBJECT

    std::optional<Home> home_;
    std::optional<PageDriver> ui_;

    void edit(const QString& file, const QString& from, const QString& to) {
        auto* editor = ui_->window.findChild<CodeEditor*>(file);
        editor->moveCursor(QTextCursor::Start);
        QVERIFY(editor->find(from));
        editor->insertPlainText(to);
    }

    void runProblem(const QString& sizes) {
        ui_->type("problemSizes", sizes);
        ui_->click("runProblem");
        EVENTUALLY(ui_->find<QPushButton>("runProblem").text() == "Run");
    }

private slots:
    void init() {
        ui_.reset();
        ui_.emplace(home_.emplace(), "class").waitForDevices();
    }
    void cleanupTestCase() { ui_.reset(); }

    void aProblemIsMadeEditedAndRun() {
        ui_->willChoose({home_->path("sums")});
        ui_->window.findChild<QAction*>("row-sums")->trigger();
        VERIFY_CONTAINS(ui_->text("statement"), "Sum each row");

        edit("problem.json", "\"flops\"", "\"flop\"");
        ui_->click("reloadProblem");
        ui_->waitForBanner("unknown key 'flop'");
        edit("problem.json", "\"flop\"", "\"flops\"");
        edit("naive.cl", "sum += a", "sum += b");
        runProblem("16");
        QCOMPARE(ui_->find<CodeEditor>("naive.cl").errors().size(), 1);

        // An editor outside has changed it too.
        home_->write("sums/naive.cl", "// elsewhere");
        edit("naive.cl", "sum += b", "sum += a");
        runProblem("16,32");
        QCOMPARE(contentOf(home_->path("sums/naive.cl.bak")), "// elsewhere");
        EVENTUALLY(ui_->chart().series.size() == 2 && ui_->chart().series[1].points.size() == 2 &&
                   ui_->chart().series[1].points[1].y > 0);

        ui_->click("explainProblem");
        VERIFY_CONTAINS(ui_->find<CodeEditor>("editor").toPlainText(), "kernel void rowSums");
    }

    void anImageAnswerIsShownAsOne() {
        ui_->drop({writeExample(home_->path("set"), "mandelbrot")});
        runProblem("90x60");
        for (QTabBar* tabs : ui_->page->findChildren<QTabBar*>()) {
            if (tabs->tabText(tabs->count() - 1) == "Answer") {
                tabs->setCurrentIndex(tabs->count() - 1);
            }
        }
        EVENTUALLY(ui_->page->findChild<PictureView*>("answer") != nullptr);
        const auto& view = ui_->find<PictureView>("answer");
        EVENTUALLY(view.picture().width == 90);
        QCOMPARE(view.picture().at(45, 30), (Rgba{0, 0, 0, 255}));
        QVERIFY(view.picture().at(0, 0).b > 200);
    }

    void aClassIsMarkedAndExported() {
        ui_->drop({writeExample(home_->path("saxpy"), "saxpy")});
        home_->write("class/a/saxpy.cl", contentOf(home_->path("saxpy/naive.cl")));
        home_->write("class/b/saxpy.cl", contentOf(home_->path("saxpy/starter.cl")));
        home_->write("class/c/saxpy.cl", "\nkernel void oops");
        ui_->find<QTabWidget>("classViews").setCurrentIndex(1);
        ui_->type("markedSizes", "100");
        ui_->willChoose({home_->path("class")});
        ui_->click("chooseClass");
        EVENTUALLY(ui_->window.findChild<QPushButton*>("mark")->text() == "Mark");

        auto& table = ui_->find<QTableWidget>("marks");
        QCOMPARE(table.rowCount(), 3);
        QCOMPARE(table.item(0, 0)->text() + table.item(0, 1)->text() + table.item(1, 2)->text(),
                 "1a/saxpy.clwrong");
        table.selectRow(2);
        VERIFY_CONTAINS(ui_->text("verdict"), "did not build");
        QVERIFY(ui_->find<CodeEditor>("submission").errors().contains(2));

        ui_->willChoose({home_->path("marks.csv")});
        ui_->click("exportMarks");
        ui_->waitForBanner("Saved");
        VERIFY_CONTAINS(contentOf(home_->path("marks.csv")), "b/saxpy.cl,wrong,");
    }
};

QTEST_MAIN(ClassPageTest)
#include "class_page_test.moc"
