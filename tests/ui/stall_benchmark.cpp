#include "results_driver.h"

#include <QElapsedTimer>
#include <QTimer>

using namespace speedlab;
using namespace speedlab::testing;

/// Prints how the window behaves during 12 s of the Compare page's default run. It judges nothing.
class StallBenchmark : public QObject {
    Q_OBJECT

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        repaints_ += event->type() == QEvent::UpdateRequest ? 1 : 0;
        return false;
    }

private slots:
    void defaultRun() {
        constexpr int seconds = 12;
        const Home home;
        QElapsedTimer clock;
        clock.start();
        ResultsDriver user(home);
        qInfo("window shown after %lld ms", clock.elapsed());
        user.waitForDevices();
        clock.restart();
        user.press(Qt::Key_F11);
        QCoreApplication::processEvents();
        qInfo("presenting after %lld ms", clock.elapsed());
        user.press(Qt::Key_F11);
        user.click("run");

        qint64 longest = 0;
        QTimer pulse;
        connect(&pulse, &QTimer::timeout, [&] { longest = std::max(longest, clock.restart()); });
        pulse.start(5);
        clock.restart();
        user.window.installEventFilter(this);
        QEventLoop loop;
        QTimer::singleShot(1000 * seconds, &loop, &QEventLoop::quit);
        loop.exec();
        qInfo("%zu points, %.1f repaints a second, longest pause of the event loop %lld ms",
              user.rows().size(), static_cast<double>(repaints_) / seconds, longest);
    }

private:
    int repaints_ = 0;
};

QTEST_MAIN(StallBenchmark)
#include "stall_benchmark.moc"
