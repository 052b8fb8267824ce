#include "algorithms/histogram/problem.h"
#include "support/checks.h"
#include "support/running.h"
#include "support/testing.h"

using namespace speedlab;

class HistogramTest : public QObject {
    Q_OBJECT

private slots:
    void theCheckIsExact() {
        const Image image(3, 1);
        std::ranges::copy(std::array<Rgba, 3>{{{0, 7, 255, 9}, {0, 8, 255, 0}, {1, 7, 255, 255}}},
                          image.pixels.begin());
        HistogramProblem problem({.algorithm = "histogram",
                                  .size = {{3, 1}},
                                  .inputs = {{.name = "", .sha256 = "", .data = image}}});
        const auto count = [&problem](std::size_t level, std::size_t channel) -> std::uint32_t& {
            return problem.counts.values.as<std::uint32_t>()[3 * level + channel];
        };
        count(0, 0) = count(7, 1) = 2;
        count(1, 0) = count(8, 1) = 1;
        count(255, 2) = 3;
        QCOMPARE(overlooked(problem, problem.counts.values.as<std::uint32_t>(), ~0U), "");
        count(255, 2) = 2;
        VERIFY_CONTAINS(problem.check().message, "blue at level 255: expected 3, got 2");
        problem.poison();
        VERIFY_CONTAINS(problem.check().message, "never written");
    }

    void aFlatImageFillsOneBinOfEachChannel() {
        const Point point = Bench()
                                .runOnce({.algorithm = "histogram",
                                          .on = {"opencl/tuned"},
                                          .sizes = "37x41",
                                          .settings = {{"image", "flat"}}})
                                .at(0);
        VERIFY_STATUS(point, Status::Ok);
        const auto& counts = std::get<Matrix>(point.answers.at(0).data);
        QCOMPARE(shapeText(counts), "256x3");
        QCOMPARE(std::ranges::count(counts.values.as<std::uint32_t>(), 37 * 41), 3);
    }

    void aMatrixIsRefused() {
        Task task{.algorithm = "histogram",
                  .size = {},
                  .inputs = {{.name = "", .sha256 = "", .data = Matrix(2, 2)}}};
        VERIFY_CONTAINS(testing::refusalOf([&task] { algorithmNamed("histogram").complete(task); }),
                        "needs an image");
    }
};

QTEST_GUILESS_MAIN(HistogramTest)
#include "histogram_test.moc"
