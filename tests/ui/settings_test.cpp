#include "results_driver.h"
#include "ui/controllers/settings.h"
#include "ui/pages/kernels/code_editor.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QCheckBox>

using namespace speedlab;
using namespace speedlab::testing;

class SettingsTest : public QObject {
    Q_OBJECT

public:
    /// Qt restores a window's size only on a screen like the one it was saved on.
    static void initMain() {
        qputenv("QT_QPA_PLATFORM", ("offscreen:configfile=" + testFile("ui/screen.json")).c_str());
    }

private slots:
    void version1OpensWhole() {
        const Home home;
        home.write("config/speedlab/window.ini", contentOf(testFile("fixtures/window-v1.ini")));
        ResultsDriver user(home);
        user.waitForDevices();

        QCOMPARE(user.window.size(), QSize(1240, 700));
        QCOMPARE(user.find<ChartView>().grab().toImage().pixelColor(1, 1), Theme::dark().surface);
        QCOMPARE(Settings().value("folder").toString(), "/tmp/pictures");

        auto* recent = user.window.findChild<QMenu*>("recentFiles");
        emit qobject_cast<QMenu*>(recent->parent())->aboutToShow();
        QCOMPARE(recent->actions().size(), 1);
        QCOMPARE(recent->actions().front()->text(), "/tmp/pictures/chelsea.png");

        QCOMPARE(user.find<QLineEdit>("sizes").text(), "48,96");
        QVERIFY(user.find<QCheckBox>("host/openmp").isChecked());
        QVERIFY(!user.find<QCheckBox>("host/serial").isChecked());

        user.runToEnd();
        user.willChoose({home.path("chart.png")});
        user.click("exportPng");
        QCOMPARE(QImage(asQString(home.path("chart.png"))).size(), QSize(1600, 1080));
        user.willChoose({home.path("times.csv")});
        user.click("exportCsv");
        VERIFY_CONTAINS(contentOf(home.path("times.csv")), "algorithm;");

        user.window.showPage("kernels");
        QVERIFY(user.find<CodeEditor>("editor").toPlainText().endsWith("}\n// Mine: 1,5 = \"a\""));
    }

    void damagedSettingsGiveTheDefaults() {
        const Home home;
        home.write("config/speedlab/window.ini",
                   "[version1]\ngeometry=@ByteArray(\\x1\nsetup={\"runs\nchartSize=7\n");
        ResultsDriver user(home);
        user.waitForDevices();
        QCOMPARE(user.window.size(), QSize(1280, 720));
        QVERIFY(user.find<QCheckBox>("host/serial").isChecked());
    }

    void themeIsRemembered() {
        const Home home;
        ResultsDriver{home}.window.findChild<QAction*>("darkTheme")->trigger();
        Theme::light().apply();
        const ResultsDriver user(home);
        QCOMPARE(user.find<ChartView>().grab().toImage().pixelColor(1, 1), Theme::dark().surface);
    }

    void aThemeReachesPagesThatWereNeverShown_data() {
        QTest::addColumn<bool>("presents");
        QTest::newRow("at the start") << false;
        QTest::newRow("presenting") << true;
    }
    void aThemeReachesPagesThatWereNeverShown() {
        QFETCH(bool, presents);
        const Home home;
        Settings().setValue("theme", "dark");
        Theme::light().applyWithoutStyleSheet();
        constexpr int desktopsPoints = 7;
        QApplication::setFont(QFont(QApplication::font().family(), desktopsPoints));
        ResultsDriver user(home);
        if (presents) {
            user.press(Qt::Key_F11);
        }
        QVERIFY(QApplication::font().pointSizeF() > desktopsPoints);
        int checked = 0;
        for (const char* name : {"compare", "devices", "image", "kernels", "results", "class"}) {
            for (const QLabel* label : user.window.showPage(name)->findChildren<QLabel*>()) {
                if (!label->property("role").isValid()) {
                    label->ensurePolished();
                    QCOMPARE(label->font().pointSizeF(), QApplication::font().pointSizeF());
                    QCOMPARE(label->palette().color(QPalette::WindowText), Theme::dark().text);
                    ++checked;
                }
            }
        }
        QVERIFY(checked > 0);
    }
};

QTEST_MAIN(SettingsTest)
#include "settings_test.moc"
