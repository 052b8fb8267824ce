#include "execution/peaks.h"
#include "support/running.h"

using namespace speedlab;

/// The window's tests run after this one, and find the peaks that it leaves.
class PeaksTest : public QObject {
    Q_OBJECT

private slots:
    void peaksAreMeasuredRememberedAndGivenToResults() {
        Bench bench;
        for (const Device* device :
             {bench.inventory.findDevice("host"), bench.inventory.bestDevice("opencl")}) {
            QCOMPARE(textOf(bench.runOnce({.algorithm = "self-test", .on = {device->id}}).at(0).result.values,
                            "text"),
                     "Hello, World!");
            forgetPeaks(*device);
            QVERIFY(!rememberedPeaks(*device));
            const Result result =
                bench.runOnce({.algorithm = "gemm", .on = {device->id}, .sizes = "8", .wantsPeaks = true})
                    .at(0)
                    .result;
            const std::optional<Peaks> peaks = rememberedPeaks(*device);
            QVERIFY(peaks && peaks->f32Gflops > 0 && peaks->memoryGbytesPerSecond > 0 &&
                    peaks->launchSeconds > 0);
            QCOMPARE(result.peakGflops, peaks->f32Gflops);
        }
    }
};

QTEST_GUILESS_MAIN(PeaksTest)
#include "peaks_test.moc"
