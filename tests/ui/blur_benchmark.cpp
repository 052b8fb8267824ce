// Convolves the Image page's test card live, in the real window, and prints how many frames a second are
// painted. Run it on a display, or with QT_QPA_PLATFORM=offscreen.
#include "core/base/stopwatch.h"
#include "ui/main_window.h"
#include "ui/pages/image/image_page.h"
#include "ui/widgets/picture_view.h"

#include <QApplication>
#include <QComboBox>
#include <QSlider>
#include <QTest>

#include <numeric>

using namespace speedlab;

namespace {

constexpr int trialMilliseconds = 5000;
/// As often as a common mouse reports.
constexpr int handMilliseconds = 8;

/// Counts a frame once it is painted.
class FrameClock : public QObject {
public:
    /// Calls `change` with 1, 2, 3 ... as a hand would, and prints what was painted meanwhile.
    void measure(const char* title, const std::function<void(int)>& change) {
        QTimer hand;
        int step = 0;
        connect(&hand, &QTimer::timeout, this, [&] { change(++step); });
        paintedAt_.clear();
        clock_ = {};
        hand.start(handMilliseconds);
        QEventLoop loop;
        QTimer::singleShot(trialMilliseconds, Qt::PreciseTimer, &loop, &QEventLoop::quit);
        loop.exec();
        const double seconds = clock_.seconds();
        const auto frames = static_cast<double>(paintedAt_.size());
        paintedAt_.push_back(seconds);
        std::adjacent_difference(paintedAt_.begin(), paintedAt_.end(), paintedAt_.begin());
        fmt::print("{:.1f} frames a second, and at most {:.0f} ms between two: {}\n", frames / seconds,
                   1000 * std::ranges::max(paintedAt_), title);
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Paint && std::exchange(isFresh, false)) {
            paintedAt_.push_back(clock_.seconds());
        }
        return false;
    }

    bool isFresh = false;

private:
    Stopwatch clock_;
    std::vector<double> paintedAt_;
};

} // namespace

int main(int count, char** words) try {
    const QApplication application(count, words);
    MainWindow window;
    auto* page = static_cast<ImagePage*>(window.showPage("image"));
    const auto box = [page](const char* name) { return page->findChild<QComboBox*>(name); };
    box("operation")->setCurrentText("Convolve");
    window.show();

    FrameClock clock;
    bool isReady = false;
    auto* view = page->findChild<PictureView*>("after");
    view->installEventFilter(&clock);
    QObject::connect(page, &ImagePage::frameShown, &clock, [&](double, bool fullyChecked) {
        clock.isFresh = true;
        isReady = fullyChecked;
    });
    // Each kind of mask has a kernel, which is compiled when it is first used.
    for (const char* mask : {"box", "gaussian"}) {
        isReady = false;
        box("mask")->setCurrentText(mask);
        if (!QTest::qWaitFor([&isReady] { return isReady; }, 60000)) {
            fmt::print(stderr, "no device convolved the image\n");
            return 1;
        }
    }
    fmt::print("{}, {} on {}, window {}x{} at scale {}\n", shapeText(view->picture()),
               box("variant")->currentText().toStdString(), box("device")->currentText().toStdString(),
               window.width(), window.height(), window.devicePixelRatio());

    // A slider that stays at one radius asks for nothing, so the mask changes instead.
    clock.measure("a 5 x 5 blur, gaussian and box by turns",
                  [&box](int step) { box("mask")->setCurrentText(step % 2 == 0 ? "gaussian" : "box"); });
    box("mask")->setCurrentText("gaussian");
    auto* slider = page->findChild<QSlider*>("radiusSlider");
    slider->setSliderDown(true);
    clock.measure("gaussian, with the radius dragged between 1 and 15",
                  [slider](int step) { slider->setValue(1 + std::abs(step % 28 - 14)); });
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
