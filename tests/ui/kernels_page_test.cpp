#include "explanation/simulator.h"
#include "page_driver.h"
#include "ui/charts/chart_view.h"
#include "ui/pages/kernels/code_editor.h"
#include "ui/pages/kernels/kernel_origin.h"

#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QTextBlock>
#include <QTextBrowser>

using namespace speedlab;
using namespace speedlab::testing;

namespace {

const QString store = "c[row * n + column] = sum;";

QString stock(const std::string& path = "gemm/naive.cl") {
    return asQString(editableKernel(path));
}

} // namespace

class KernelsPageTest : public QObject {
    Q_OBJECT

    CodeEditor& editor() const { return ui_->find<CodeEditor>("editor"); }
    void replaceStore(const QString& code) const { editor().setPlainText(stock().replace(store, code)); }

    /// What the page says afterwards.
    QString statusAfter(const QString& button = "runKernel") const {
        ui_->click(button);
        const auto& run = ui_->find<QPushButton>("runKernel");
        return QTest::qWaitFor([&run] { return run.text() == "Run"; }, 180000) ? ui_->text("status")
                                                                               : "still running";
    }

    void explain() const {
        ui_->click("explainKernel");
        waitUntil([this] { return ui_->find<QPushButton>("runKernel").text() == "Run"; }, "the explanation");
    }

    QStringList curves() const {
        QStringList labels;
        for (const Result& row : ui_->find<ChartView>().results()) {
            labels << asQString(row.variant);
        }
        labels.removeDuplicates();
        return labels;
    }

    void startWindow() {
        ui_.reset();
        ui_.emplace(home_, "kernels");
        ui_->waitForDevices();
        ui_->find<QLineEdit>("sizes").setText("16,32");
    }

    Home home_;
    std::optional<PageDriver> ui_;

private slots:
    void initTestCase() {
        startWindow();
        QCOMPARE(editor().toPlainText(), stock());
        QVERIFY(stock().contains(store));
    }

    void diffsLines() {
        QString script;
        for (const DiffLine& line : diffLines("a\nb\nc\nd\n", "a\n  c\nx\nd\n")) {
            script += QString(" -+").at(static_cast<int>(line.change)) + line.text.trimmed() +
                      QString::number(line.number);
        }
        QCOMPARE(script, " a1-b0 c2+x3 d4");
        QCOMPARE(diffLines("", QString("x\n").repeated(5000)).size(), 5000);
    }

    void highlightsAndIndents() {
        editor().setPlainText("/* for\nfor */ for (x) {");
        const auto formats = editor().document()->lastBlock().layout()->formats();
        QCOMPARE(formats.size(), 2);
        QCOMPARE(formats[0].length, 6);
        QCOMPARE(formats[1].start, 7);
        editor().moveCursor(QTextCursor::End);
        QTest::keyClick(&editor(), Qt::Key_Return);
        QTest::keyClick(&editor(), Qt::Key_Tab);
        QCOMPARE(editor().document()->lastBlock().text(), QString(8, ' '));
    }

    void showsWhatChangedFromTheStepBefore() {
        ui_->choose("variant", "local");
        auto& tabs = ui_->find<QTabBar>("sourceViews");
        QCOMPARE(tabs.tabText(1), "Changes from naive");
        QCoreApplication::processEvents();
        PageDriver::openTab(tabs, 1);
        VERIFY_CONTAINS(ui_->find<CodeEditor>("diff").toPlainText(), "barrier");
        VERIFY_CONTAINS(ui_->find<CodeEditor>("diff").toPlainText(), stock().section('\n', 0, 0));
        ui_->choose("variant", "naive");
        QVERIFY(editor().isVisible());
    }

    void curvesAccumulate() {
        replaceStore("c[column + n * row] = sum;");
        VERIFY_CONTAINS(statusAfter(), "speedup over naive");
        const QStringList first = curves();
        QCOMPARE(first.size(), 2);
        QCOMPARE(first.back(), "naive");

        ui_->click("resetKernel");
        QCOMPARE(editor().toPlainText(), stock());
        ui_->choose("group-x", "4");
        VERIFY_CONTAINS(statusAfter(), "gives right answers");
        VERIFY_CONTAINS(statusAfter(), "gives right answers");
        QCOMPARE(curves(), first + QStringList{"naive, group-x=4"});
        QCOMPARE(ui_->find<ChartView>().results().size(), 6);
        QCOMPARE(integerOf(ui_->find<ChartView>().results().back().parameters, "group-x"), 4);
        ui_->click("clearCurves");
        QVERIFY(curves().empty());
    }

    void aKernelThatIsRightOnlyAtPowersOfTwoGetsNoTick() {
        editor().setPlainText(stock().replace("p < k;", "p < k / 4 * 4;"));
        const QString status = statusAfter();
        VERIFY_CONTAINS(status, "it fails at other sizes");
        QVERIFY(!status.contains("✓") && !status.contains("gives right answers"));
        for (const Result& row : ui_->find<ChartView>().results()) {
            QVERIFY(row.isOk() && row.parameters.contains("guarded"));
        }
        ui_->click("resetKernel");
        ui_->click("clearCurves");
    }

    void explainsAndComparesWithTheStepBefore() {
        if (oclgrindDriver().empty() || oclgrindPlugin().empty()) {
            QSKIP("Oclgrind, or our plug-in for it, is not installed");
        }
        auto& timeout = ui_->find<QSpinBox>("timeout");
        timeout.setValue(120);
        ui_->choose("variant", "local");
        explain();
        VERIFY_CONTAINS(ui_->text("accessCost"), "no conflict");
        const QString source = editor().toPlainText();
        const int line = static_cast<int>(source.left(source.indexOf(store)).count('\n')) + 1;
        QVERIFY(editor().figures().hasLine(line));
        editor().goTo(line, 1);
        QCOMPARE(ui_->text("accessCost"), "32 work-items, 4 sectors: 128 of 128 bytes used (100%)");
        PageDriver::openTab(ui_->find<QTabBar>("explanationViews"), 2);
        VERIFY_CONTAINS(ui_->find("contrast").accessibleName(), "global loads fell 16×");

        ui_->type("explainedSize", "5");
        editor().setPlainText(QString(source).replace(store, "c[row * n + column + 1] = sum;"));
        QVERIFY(editor().figures().isEmpty());
        explain();
        VERIFY_CONTAINS(editor().errors().at(line), "Writes element 25 of c");
        VERIFY_CONTAINS(ui_->find<QTextBrowser>("findings").toPlainText(), "test each index");
        ui_->click("closeExplanation");
        QVERIFY(editor().errors().empty());
        ui_->click("resetKernel");
        ui_->choose("variant", "naive");
    }

    void aRunShowsItsOutputItsErrorsAndTheDriversFigures() {
        replaceStore(
            R"(c[row * n + column] = sum + (row == 5); if (row + column == 0) printf("n is %d\n", n);)");
        VERIFY_CONTAINS(statusAfter(), "wrong at size 16");
        VERIFY_CONTAINS(ui_->text("mapCaption"), "16 of 16 x 16 elements are wrong, within row 5 and");
        VERIFY_CONTAINS(ui_->text("resources"), "gemm: 0 bytes of local memory");
        PageDriver::openTab(ui_->find<QTabBar>("explanationViews"), 4);
        QVERIFY(ui_->find<QPlainTextEdit>("output").toPlainText().startsWith("n is 16\n"));
        ui_->click("resetKernel");
        ui_->click("clearCurves");
    }

    void explainsAnIllegalParameter() {
        ui_->find<QComboBox>("group-x").setCurrentText("wide");
        VERIFY_CONTAINS(ui_->text("explanation"), "group-x cannot be 'wide'");
        VERIFY_CONTAINS(statusAfter(), "whole number");
        ui_->find<QComboBox>("group-x").setCurrentText("65536");
        VERIFY_CONTAINS(statusAfter(), "over the device's limit");
        QVERIFY(curves().empty());
        ui_->choose("group-x", "auto");
    }

    void marksABuildErrorAtItsLine() {
        replaceStore("c[row * n + column] = total;");
        VERIFY_CONTAINS(statusAfter(), "undeclared identifier 'total'");
        const int line = static_cast<int>(stock().left(stock().indexOf(store)).count('\n')) + 1;
        QCOMPARE(editor().errors().size(), 1);
        VERIFY_CONTAINS(editor().errors().at(line), "total");
        QCOMPARE(editor().textCursor().blockNumber() + 1, line);
        QTest::keyClick(&editor(), Qt::Key_X);
        QVERIFY(editor().errors().empty());
    }

    void carriesOnAfterABadKernel_data() {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("status");
        QTest::addColumn<QString>("detail");
        QTest::newRow("wrong") << "c[row * n + column] = sum + (row == 5 && column == 3);"
                               << "wrong at size 16"
                               << "row";
        QTest::newRow("crash") << "*(global real*)(size_t)(k / 8) = sum;"
                               << "crashed at size 16"
                               << "helper";
        QTest::newRow("endless") << "for (volatile int spin = 1; spin > 0;) {}"
                                 << "timeout at size 16"
                                 << "no progress";
    }

    void carriesOnAfterABadKernel() {
        QFETCH(const QString, code);
        QFETCH(const QString, status);
        QFETCH(const QString, detail);
        auto& timeout = ui_->find<QSpinBox>("timeout");
        timeout.setValue(status.startsWith("timeout") ? 2 : 60);
        ui_->click("clearCurves");
        replaceStore(code);
        VERIFY_CONTAINS(statusAfter(), status);
        VERIFY_CONTAINS(ui_->text("status"), detail);
        // The sweep ends there.
        QCOMPARE(ui_->find<ChartView>().results().size(), 1);

        timeout.setValue(60);
        ui_->click("resetKernel");
        VERIFY_CONTAINS(statusAfter(), "naive gives right answers");
    }

    void stopsAnEndlessKernel() {
        replaceStore("for (volatile int spin = 1; spin > 0;) {}");
        ui_->click("runKernel");
        EVENTUALLY(ui_->text("status").contains("at size 16"));
        QCOMPARE(statusAfter(), "Stopped.");
    }

    void tunes() {
        ui_->find<QLineEdit>("sizes").setText("32");
        ui_->choose("group-y", "1");
        const QString status = statusAfter("tuneKernel");
        VERIFY_CONTAINS(status, "candidates");
        QVERIFY(ui_->find<QComboBox>("group-x").lineEdit()->placeholderText().toInt() > 0);
    }

    void recognisesKernelsThatWereSavedFromARelease() {
        const Inventory& inventory = ui_->window.workbench().runner().inventory();
        int count = 0;
        for (const auto& file : std::filesystem::recursive_directory_iterator(testFile("fixtures/kernels"))) {
            if (file.is_regular_file()) {
                const VariantInfo* origin = originOf(asQString(contentOf(file.path())), inventory);
                QVERIFY2(origin != nullptr, file.path().c_str());
                VERIFY_CONTAINS(file.path().string(), origin->algorithm + "/" + origin->name + ".");
                ++count;
            }
        }
        QVERIFY(count > 30);
        QVERIFY(originOf("kernel void gemm(void) {}", inventory) == nullptr);
    }

    void keepsSavesAndOpensEdits() {
        const QString edited = stock("gemm/local.cl") + "// mine\n";
        ui_->choose("variant", "local");
        editor().setPlainText(edited);
        ui_->willChoose({home_.path("mine.cl")});
        ui_->click("saveKernel");
        EVENTUALLY(ui_->banner().contains("mine.cl"));
        QCOMPARE(asQString(contentOf(home_.path("mine.cl"))), edited);

        startWindow();
        ui_->choose("variant", "local");
        QCOMPARE(editor().toPlainText(), edited);
        ui_->click("resetKernel");
        QCOMPARE(editor().toPlainText(), stock("gemm/local.cl"));
        editor().undo();
        QCOMPARE(editor().toPlainText(), edited);
        ui_->click("resetKernel");

        ui_->choose("algorithm", "rotate");
        ui_->window.open({asQString(home_.path("mine.cl"))});
        VERIFY_CONTAINS(ui_->banner(), "gemm/local");
        QCOMPARE(editor().toPlainText(), edited);
        writeAtomically(home_.path("huge.cl"), std::string(maxKernelBytes + 1, ' '));
        ui_->window.open({asQString(home_.path("huge.cl"))});
        VERIFY_CONTAINS(ui_->banner(), "huge.cl");
        QCOMPARE(editor().toPlainText(), edited);
    }
};

QTEST_MAIN(KernelsPageTest)
#include "kernels_page_test.moc"
