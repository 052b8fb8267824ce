#include "io/image/qt_image.h"
#include "page_driver.h"
#include "ui/pages/image/image_page.h"
#include "ui/pages/image/operations/forward_map.h"
#include "ui/pages/image/operations/pixel_trace.h"
#include "ui/widgets/picture_view.h"

#include <QClipboard>
#include <QDoubleSpinBox>
#include <QGuiApplication>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSignalSpy>
#include <QSlider>

using namespace speedlab;
using namespace speedlab::testing;

namespace {

enum Tab { Plain, Inspector, Holes, Race };

/// No two pixels are alike.
Image ramp(std::size_t width, std::size_t height, std::uint8_t alpha = 255) {
    const Image picture(width, height);
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x) {
            picture.at(x, y) = {static_cast<std::uint8_t>(4 * x), static_cast<std::uint8_t>(5 * y),
                                static_cast<std::uint8_t>(37 * x * y), alpha};
        }
    }
    return picture;
}

Rotation rotationOf(const Image& source, double angle, const std::string& filter) {
    return {source.width,
            source.height,
            {{"angle", angle},
             {"filter", filter},
             {"canvas", std::string("crop")},
             {"fill", std::string("#00000000")}}};
}

} // namespace

class ImagePageTest : public QObject {
    Q_OBJECT

    const Image& shown(const char* view) const { return ui_->find<PictureView>(view).picture(); }
    bool isChecked() { return ui_->isIdle() && ui_->text("verdict").contains("Every pixel checked"); }
    void openTab(Tab tab) const { PageDriver::openTab(ui_->find<QTabBar>("views"), tab); }

    bool settles(const std::function<void()>& change) {
        const QSignalSpy frames(static_cast<ImagePage*>(ui_->page), &ImagePage::frameShown);
        change();
        return QTest::qWaitFor([&] { return !frames.empty() && isChecked(); }, 120000);
    }

    bool opens(const Image& picture, const std::string& name = "ramp.bmp") {
        saveFile(home_.path(name), picture);
        ui_->willChoose({home_.path(name)});
        return settles([this] { ui_->click("openPicture"); });
    }

    bool turnsTo(double angle) {
        return settles([&] { ui_->find<QDoubleSpinBox>("angle").setValue(angle); });
    }

    bool types(const QString& weights) {
        return settles([&] { ui_->find<QPlainTextEdit>("weights").setPlainText(weights); });
    }

    Home home_;
    std::optional<PageDriver> ui_;
    const Image source_ = ramp(60, 40);

private slots:
    void initTestCase() { ui_.emplace(home_, "image"); }

    void turnsTheTestCardFromTheStart() {
        EVENTUALLY(isChecked());
        QCOMPARE(shapeText(shown("after")), "1920x1080");
        VERIFY_CONTAINS(ui_->find<QComboBox>("device").currentData().toString(), "opencl:");
        VERIFY_CONTAINS(ui_->text("kernelTime"), "s");
        QCOMPARE(shown("before").at(0, 0).a, 255);
        QCOMPARE(shown("after").at(0, 0).a, 0);
    }

    void opensTurnsAndSaves() {
        QVERIFY(opens(source_, "<b>.bmp"));
        VERIFY_CONTAINS(ui_->text("beforeDetail"), "<b>.bmp");
        QCOMPARE(ui_->find<QLabel>("beforeDetail").textFormat(), Qt::PlainText);
        ui_->choose("canvas", "expand");
        QVERIFY(turnsTo(90));
        ui_->willChoose({home_.path("turned.png")});
        ui_->click("savePicture");
        // What is saved is what was asked for at the click.
        ui_->choose("canvas", "crop");
        EVENTUALLY(ui_->banner().contains("turned.png"));
        const Image saved = std::get<Image>(loadFile(home_.path("turned.png")).input.data);
        QCOMPARE(
            toQImage(saved),
            toQImage(source_).transformed(QTransform().rotate(-90)).convertToFormat(QImage::Format_RGBA8888));

        ui_->willChoose({home_.path("absent/turned.png")});
        ui_->click("savePicture");
        EVENTUALLY(ui_->banner().contains("absent/turned.png"));
    }

    void theNewestAngleWinsAndIsCheckedWhenTheDragEnds() {
        QVERIFY(turnsTo(0));
        const QSignalSpy frames(static_cast<ImagePage*>(ui_->page), &ImagePage::frameShown);
        auto& slider = ui_->find<QSlider>("angleSlider");
        slider.setSliderDown(true);
        for (int degrees = 1; degrees <= 50; ++degrees) {
            slider.setValue(10 * degrees);
        }
        EVENTUALLY(frames.size() == 2 && ui_->isIdle());
        QCOMPARE(frames[0], (QVariantList{1.0, false}));
        QCOMPARE(frames[1], (QVariantList{50.0, false}));
        slider.setSliderDown(false);
        EVENTUALLY(frames.size() == 3);
        QCOMPARE(frames[2], (QVariantList{50.0, true}));
    }

    void fillsTheCorners() {
        QVERIFY(settles([this] { ui_->choose("fill", "white"); }));
        QCOMPARE(shown("after").at(0, 0), (Rgba{255, 255, 255, 255}));
        QVERIFY(settles([this] { ui_->choose("fill", "transparent"); }));
    }

    void aBadFileLeavesThePicture_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("cut short") << "cut.bmp"
                                   << QByteArray::fromStdString(
                                          home_.saved("whole.bmp", source_).substr(0, 200));
        QTest::newRow("no picture") << "words.png" << QByteArray("only words\n");
    }

    void aBadFileLeavesThePicture() {
        QFETCH(const QString, name);
        QFETCH(const QByteArray, bytes);
        writeAtomically(home_.path(name.toStdString()), bytes.toStdString());
        ui_->willChoose({home_.path(name.toStdString())});
        ui_->click("openPicture");
        EVENTUALLY(ui_->banner().contains(name + ":"));
        QCOMPARE(toQImage(shown("before")), toQImage(source_));
    }

    void zoomsAboutThePointerAndBothViewsFollow() {
        QVERIFY(turnsTo(90));
        auto& after = ui_->find<PictureView>("after");
        const auto& before = ui_->find<PictureView>("before");
        const QPoint pointer = after.toWidget({35, 15}).toPoint();
        const QPointF under = after.toPicture(pointer);
        QTest::mouseDClick(&after, Qt::LeftButton, {}, pointer);
        QVERIFY(after.gaze().zoom > 0);
        QVERIFY((after.toPicture(pointer) - under).manhattanLength() < 1e-6);
        QCOMPARE(after.grab().toImage().pixelColor(pointer * after.devicePixelRatio()),
                 toQImage(shown("after")).pixelColor(35, 15));

        const QPointF middle = after.toPicture(QRectF(after.rect()).center());
        const PixelTrace trace(source_, rotationOf(source_, 90, "nearest"), middle.toPoint());
        QVERIFY((before.toPicture(QRectF(before.rect()).center()) - trace.position).manhattanLength() <= 1);
        QTest::keyClick(&after, Qt::Key_0);
        QCOMPARE(before.gaze().zoom, 0);
    }

    void theInspectorsBlendIsTheDevices_data() {
        QTest::addColumn<QString>("filter");
        for (const char* filter : {"nearest", "bicubic", "bilinear"}) {
            QTest::newRow(filter) << filter;
        }
    }

    void theInspectorsBlendIsTheDevices() {
        QFETCH(const QString, filter);
        ui_->find<QDoubleSpinBox>("angle").setValue(17);
        QVERIFY(settles([&] { ui_->choose("filter", filter); }));
        // Inside, and on the edge, where the fill is blended in.
        for (const QPoint pixel : {QPoint(21, 13), QPoint(40, 30), QPoint(20, 2)}) {
            const PixelTrace trace(source_, rotationOf(source_, 17, filter.toStdString()), pixel);
            const Rgba found = shown("after").at(pixel.x(), pixel.y());
            QVERIFY(std::abs(trace.blend[3] - found.a) <= 1);
            QVERIFY(std::abs(trace.blend[0] * trace.blend[3] - found.r * found.a) <= 2 * 255);
            QVERIFY(std::abs(trace.blend[2] * trace.blend[3] - found.b * found.a) <= 2 * 255);
        }
    }

    void theInspectorFollowsMouseAndKeys() {
        QVERIFY(turnsTo(30));
        openTab(Inspector);
        QCoreApplication::processEvents();
        auto& after = ui_->find<PictureView>("after");
        QTest::mouseClick(&after, Qt::LeftButton, {}, after.toWidget({20, 10}).toPoint());
        VERIFY_CONTAINS(ui_->text("formula"), "pixel (20, 10)");
        // x = 29.5 − 9.5 cos 30° + 9.5 sin 30°, and y = 19.5 − 9.5 sin 30° − 9.5 cos 30°
        VERIFY_CONTAINS(ui_->text("formula"), "<b>26.02</b>");
        VERIFY_CONTAINS(ui_->text("formula"), "<b>6.52</b>");
        VERIFY_CONTAINS(ui_->text("formula"), "across: 0.977, 0.023");
        QTest::keyClick(&after, Qt::Key_Right);
        VERIFY_CONTAINS(ui_->text("formula"), "pixel (21, 10)");
    }

    void mappingForwardLeavesHoles() {
        // At 45° the share is (√2 − 1)².
        const Image large = ramp(400, 400);
        const ForwardMap map(large, rotationOf(large, 45, "nearest"));
        QVERIFY(std::abs(static_cast<double>(map.holes) / static_cast<double>(map.covered) - 0.1716) < 0.005);

        openTab(Holes);
        EVENTUALLY(ui_->text("forwardDetail").contains("% of the pixels"));
        QVERIFY(std::ranges::count(shown("forward").pixels, ForwardMap::holeColour) > 100);
        QVERIFY(turnsTo(180));
        EVENTUALLY(ui_->text("forwardDetail").contains("no holes"));
        QCOMPARE(toQImage(shown("forward")), toQImage(shown("after")));
    }

    void everyLaneOfTheRaceFinishes() {
        openTab(Race);
        ui_->click("startRace");
        QCOMPARE(ui_->find<QPushButton>("startRace").text(), "Stop the race");
        EVENTUALLY(ui_->find<QPushButton>("startRace").text() == "Start the race");
        QStringList places;
        for (const QLabel* standing : ui_->page->findChildren<QLabel*>("standing")) {
            places << standing->text().left(3);
        }
        places.sort();
        QCOMPARE(places.mid(0, 2), (QStringList{"1st", "2nd"}));
        QVERIFY(places.back().front().isDigit());
        for (const PictureView* lane : ui_->page->findChildren<PictureView*>("lane")) {
            QCOMPARE(toQImage(lane->picture()), toQImage(source_));
        }

        ui_->click("startRace");
        const auto& start = ui_->find<QPushButton>("startRace");
        openTab(Plain);
        QCOMPARE(start.text(), "Start the race");
    }

    void convolvesLiveAsTheRadiusIsDragged() {
        openTab(Holes);
        QVERIFY(settles([this] { ui_->choose("operation", "Convolve"); }));
        QVERIFY(!ui_->find<QTabBar>("views").isTabVisible(Holes));
        VERIFY_CONTAINS(ui_->text("maskSummary"), "5 × 5 weights, summing to 1. Separable");
        QVERIFY(settles([this] { ui_->choose("mask", "box"); }));
        const QSignalSpy frames(static_cast<ImagePage*>(ui_->page), &ImagePage::frameShown);
        auto& slider = ui_->find<QSlider>("radiusSlider");
        slider.setSliderDown(true);
        for (int radius = 3; radius <= 15; ++radius) {
            slider.setValue(radius);
        }
        EVENTUALLY(frames.size() == 2 && ui_->isIdle());
        slider.setSliderDown(false);
        EVENTUALLY(frames.size() == 3);
        QCOMPARE(frames[1], (QVariantList{15.0, false}));
        QCOMPARE(frames[2], (QVariantList{15.0, true}));
        // Red is 4 x, and the left border repeats 0: 4 (1 + … + 15) / 31 = 15.48.
        QCOMPARE(shown("after").at(0, 20).r, 15);
    }

    void aTypedMaskIsUsedAndExplained() {
        QVERIFY(types("[0, 0, 1/2],\n[0, 0, 0],\n[0, 0, 0]"));
        QCOMPARE(ui_->find<QComboBox>("mask").currentText(), "typed");
        VERIFY_CONTAINS(ui_->text("maskSummary"), "divided by 0.5");
        QCOMPARE(shown("after").at(20, 10), source_.at(21, 9));

        QVERIFY(types("-1 0 1"));
        openTab(Inspector);
        QCoreApplication::processEvents();
        auto& after = ui_->find<PictureView>("after");
        QTest::mouseClick(&after, Qt::LeftButton, {}, after.toWidget({20, 10}).toPoint());
        VERIFY_CONTAINS(ui_->text("formula"), "red = −&nbsp;1·76 +&nbsp;0·80 +&nbsp;1·84 =&nbsp;<b>8.00</b>");
        const Rgba found = shown("after").at(20, 10);
        const QString levels = QString::asprintf("<b>%d, %d, %d, 255</b>", found.r, found.g, found.b);
        QCOMPARE(ui_->text("formula").count(levels), 2);
        openTab(Plain);
    }

    void aHalfTypedMaskLeavesTheLastInUse() {
        for (const auto& [text, cause] : std::map<QString, QString>{{"1 2", "must be odd"},
                                                                    {"1 2 1\n1 2\n1 2 1", "line 2 has 2"},
                                                                    {"1 nan 1", "'nan' is not a number"},
                                                                    {"1/0", "'1/0' is not a number"},
                                                                    {"", "type the weights"}}) {
            QVERIFY(types(text));
            VERIFY_CONTAINS(ui_->text("maskSummary"), cause);
            QCOMPARE(shown("after").at(20, 10).r, 8);
        }
    }

    void theRaceConvolvesToo() {
        const QImage filtered = toQImage(shown("after"));
        openTab(Race);
        ui_->click("startRace");
        EVENTUALLY(ui_->find<QPushButton>("startRace").text() == "Start the race");
        const QList<PictureView*> lanes = ui_->page->findChildren<PictureView*>("lane");
        QVERIFY(lanes.size() > 1);
        for (const PictureView* lane : lanes) {
            QCOMPARE(toQImage(lane->picture()), filtered);
        }
        openTab(Plain);
        QVERIFY(settles([this] { ui_->choose("operation", "Rotate"); }));
    }

    void pastesAndSaysWhyAVariantCannot() {
        QGuiApplication::clipboard()->setText("words");
        ui_->click("pastePicture");
        VERIFY_CONTAINS(ui_->banner(), "no picture");
        QGuiApplication::clipboard()->setImage(toQImage(ramp(31, 17, 128)));
        ui_->click("pastePicture");
        EVENTUALLY(shown("after").width == 31 && isChecked());

        // A sampler does not weight by alpha.
        ui_->choose("variant", "image");
        EVENTUALLY(ui_->text("verdict") == "skipped");
        QCOMPARE(shown("after").width, 0);
        QVERIFY(settles([this] { ui_->choose("variant", "tuned"); }));
    }
};

QTEST_MAIN(ImagePageTest)
#include "image_page_test.moc"
