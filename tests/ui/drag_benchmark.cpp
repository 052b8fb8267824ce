// Drags the Image page's angle with the mouse, in the real window, and prints how many frames a second are
// painted. Run it on a display, or with QT_QPA_PLATFORM=offscreen.
#include "core/base/stopwatch.h"
#include "ui/main_window.h"
#include "ui/pages/image/image_page.h"
#include "ui/widgets/picture_view.h"

#include <QApplication>
#include <QComboBox>
#include <QSlider>
#include <QTest>

using namespace speedlab;

namespace {

constexpr int dragMilliseconds = 5000;
/// As often as a common mouse reports.
constexpr int mouseMilliseconds = 8;

/// Counts a frame once it is painted.
class FrameCounter : public QObject {
public:
    int frames = 0;
    bool isFresh = false;

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Paint && std::exchange(isFresh, false)) {
            ++frames;
        }
        return false;
    }
};

void drag(QSlider& slider) {
    slider.setValue(0);
    const QPoint start = slider.rect().center();
    QTest::mousePress(&slider, Qt::LeftButton, {}, start);
    const Stopwatch clock;
    QTimer hand;
    QObject::connect(&hand, &QTimer::timeout, &slider, [&] {
        const double share = clock.seconds() * 1000 / dragMilliseconds;
        QTest::mouseMove(&slider, start + QPoint(qRound(0.45 * slider.width() * std::sin(6.28 * share)), 0));
    });
    hand.start(mouseMilliseconds);
    QEventLoop loop;
    QTimer::singleShot(dragMilliseconds, Qt::PreciseTimer, &loop, &QEventLoop::quit);
    loop.exec();
    QTest::mouseRelease(&slider, Qt::LeftButton);
}

} // namespace

int main(int count, char** words) try {
    const QApplication application(count, words);
    MainWindow window;
    auto* page = static_cast<ImagePage*>(window.showPage("image"));
    window.show();

    FrameCounter counter;
    bool isReady = false;
    auto* view = page->findChild<PictureView*>("after");
    view->installEventFilter(&counter);
    QObject::connect(page, &ImagePage::frameShown, &counter, [&](double, bool fullyChecked) {
        counter.isFresh = true;
        isReady = fullyChecked;
    });
    if (!QTest::qWaitFor([&isReady] { return isReady; }, 60000)) {
        fmt::print(stderr, "no device turned the picture\n");
        return 1;
    }

    counter.frames = 0;
    const double seconds = secondsOf([page] { drag(*page->findChild<QSlider*>("angleSlider")); });
    const auto chosen = [page](const char* box) {
        return page->findChild<QComboBox*>(box)->currentText().toStdString();
    };
    fmt::print("{:.1f} frames a second: {} {}, {} on {}, window {}x{} at scale {}\n",
               counter.frames / seconds, shapeText(view->picture()), chosen("filter"), chosen("variant"),
               chosen("device"), window.width(), window.height(), window.devicePixelRatio());
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
