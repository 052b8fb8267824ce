#include "algorithms/convolve/problem.h"
#include "problem/random.h"
#include "support/running.h"
#include "support/testing.h"

#include <bit>
#include <limits>

using namespace speedlab;
using namespace speedlab::testing;

namespace {

Input maskOf(std::size_t rows, const std::vector<double>& weights) {
    const Matrix matrix(rows, weights.size() / rows);
    std::ranges::copy(weights, matrix.values.as<double>().begin());
    return {.name = "mask.csv", .sha256 = "", .data = matrix};
}

/// Noise in alpha too.
Input translucent(std::size_t width, std::size_t height) {
    const Image image(width, height);
    Random random(7, 0);
    std::ranges::generate(image.pixels,
                          [&] { return std::bit_cast<Rgba>(static_cast<std::uint32_t>(random.bits())); });
    return {.name = "image.png", .sha256 = "", .data = image};
}

/// Weights from −0.5 to 1, over `divisor`.
std::vector<double> randomWeights(std::size_t count, double divisor) {
    std::vector<double> weights(count);
    Random random(count, 0);
    std::ranges::generate(weights, [&] { return (1.5 * random.unit() - 0.5) / divisor; });
    return weights;
}

Input columnTimesRow(std::size_t rows, std::size_t columns) {
    std::vector<double> weights;
    for (const double vertical : randomWeights(rows, 0.3 * static_cast<double>(rows))) {
        for (const double horizontal : randomWeights(columns, 0.3 * static_cast<double>(columns))) {
            weights.push_back(vertical * horizontal);
        }
    }
    return maskOf(rows, weights);
}

/// Three pixels in a row under the mask (0, 0.25, 1.5), with the answer worked out by hand.
struct WorkedConvolution : ConvolveProblem {
    static Task task() {
        const Image row(3, 1);
        std::ranges::copy(std::array<Rgba, 3>{{{11, 0, 200, 1}, {20, 1, 200, 2}, {41, 2, 8, 3}}},
                          row.pixels.begin());
        return {.algorithm = "convolve",
                .size = {{3, 1}},
                .inputs = {{.name = "", .sha256 = "", .data = row}, maskOf(1, {0, 0.25, 1.5})}};
    }

    /// Red is 32.75, 66.5 and 71.75; green 1.5, 3.25 and 3.5; blue 350, 62 and 14.
    WorkedConvolution() : ConvolveProblem(task()) {
        std::ranges::copy(std::array<Rgba, 3>{{{33, 2, 255, 1}, {67, 3, 62, 2}, {72, 4, 14, 3}}},
                          filtered.pixels.begin());
    }
};

} // namespace

class ConvolveTest : public QObject {
    Q_OBJECT

    Bench bench_;

private slots:
    void theCheckAllowsOnlyATie() {
        const auto after = [](const std::function<void(ConvolveProblem&)>& change) {
            WorkedConvolution problem;
            change(problem);
            return problem.check();
        };
        QCOMPARE(after([](ConvolveProblem&) {}).status, Status::Ok);
        QCOMPARE(after([](ConvolveProblem& one) { one.filtered.at(1, 0).r = 66; }).status, Status::Ok);
        VERIFY_CONTAINS(after([](ConvolveProblem& one) { one.filtered.at(2, 0).r = 71; }).message,
                        "x = 2, y = 0: expected RGBA (71.75, 3.50, 14.00, 3)");
        QCOMPARE(after([](ConvolveProblem& one) { one.filtered.at(0, 0).b = 350 - 256; }).status,
                 Status::Wrong);
        VERIFY_CONTAINS(after([](ConvolveProblem& one) { one.filtered.at(1, 0).a = 255; }).message,
                        "alpha must be copied");
        VERIFY_CONTAINS(after(&ConvolveProblem::poison).message, "never written");
        QCOMPARE(after([](ConvolveProblem& one) { std::ranges::fill(one.filtered.pixels, Rgba{}); }).status,
                 Status::Wrong);
    }

    void aLibraryThatTruncatesIsHeldToThat() {
        WorkedConvolution problem;
        problem.truncations = 1;
        QCOMPARE(problem.check().status, Status::Wrong);
        std::ranges::copy(std::array<Rgba, 3>{{{32, 1, 255, 1}, {66, 3, 62, 2}, {71, 3, 14, 3}}},
                          problem.filtered.pixels.begin());
        QCOMPARE(problem.check().status, Status::Ok);
        problem.filtered.at(0, 0).r = 31;
        QCOMPARE(problem.check().status, Status::Wrong);
    }

    void theCheckReachesTheLastPixel() {
        const Input image = translucent(601, 203);
        ConvolveProblem problem(
            {.algorithm = "convolve", .size = {{601, 203}}, .inputs = {image, maskOf(1, {1})}});
        std::ranges::copy(problem.source.pixels, problem.filtered.pixels.begin());
        QCOMPARE(problem.check().status, Status::Ok);
        problem.filtered.at(600, 202).g ^= 1U;
        VERIFY_CONTAINS(problem.check().message, "x = 600, y = 202");
        problem.poison();
        QCOMPARE(problem.spotCheck().status, Status::Wrong);
    }

    void theNamedMasksFollowTheirDefinitions() {
        const FilterMask gaussian("gaussian", 4);
        QCOMPARE(gaussian.sum(), 1.0);
        // σ is 2.
        QCOMPARE(gaussian.at(6, 4) / gaussian.at(4, 4), std::exp(-0.5));
        QVERIFY(gaussian.isSeparable() && !gaussian.isBox());
        QVERIFY(FilterMask("box", 15).isBox());
        QCOMPARE(FilterMask("box", 1).at(0, 2), 1.0 / 9);
        QCOMPARE(FilterMask("sharpen", 4).at(4, 4), 2 - gaussian.at(4, 4));
        QCOMPARE(FilterMask("sharpen", 4).at(0, 1), -gaussian.at(0, 1));
        QCOMPARE(FilterMask("edges", 1).at(1, 1), 8 * (1 - 1.0 / 9));
        QCOMPARE(FilterMask("edges", 1).at(0, 0), -8.0 / 9);
        QVERIFY(!FilterMask("sharpen", 15).isSeparable() && !FilterMask("edges", 1).isSeparable());
        QVERIFY(FilterMask(maskOf(3, {-1, 0, 1, -2, 0, 2, -1, 0, 1}).data).isSeparable());
        QVERIFY(!FilterMask(maskOf(3, {-1, 0, 1, -2, 0, 2, -1, 0, 1.0001}).data).isSeparable());
    }

    void badInputNamesItsCause() {
        const Input image = translucent(4, 4);
        const auto refusal = [this](const Setup& setup) {
            return refusalOf([&] { makePlan(setup, bench_.inventory); });
        };
        const auto withMask = [&](const Input& mask) {
            return refusal({.algorithm = "convolve", .inputs = {image, mask}});
        };
        VERIFY_CONTAINS(withMask(maskOf(3, std::vector(6, 1.0))),
                        "2 wide and 3 high, and both sides must be odd");
        VERIFY_CONTAINS(withMask(maskOf(33, std::vector(33, 1.0))), "neither side may exceed 31");
        VERIFY_CONTAINS(withMask(maskOf(1, {1, std::nan(""), 1})), "NaN in row 1, column 2");
        VERIFY_CONTAINS(withMask(maskOf(1, {std::numeric_limits<double>::infinity()})), "an infinity");
        VERIFY_CONTAINS(withMask(maskOf(1, {1e30, 0, -1e30})), "scale them down");
        VERIFY_CONTAINS(refusal({.algorithm = "convolve", .inputs = {maskOf(1, {1}), image}}),
                        "the first file is a matrix");
        VERIFY_CONTAINS(
            refusal(
                {.algorithm = "convolve", .inputs = {image, maskOf(1, {1})}, .settings = {{"radius", "3"}}}),
            "radius cannot be set to 3");
    }

    /// The named masks are square and symmetric, and so hide a flip or a swap of the axes.
    void everyVariantTakesALopsidedMask() {
        const std::vector masks{maskOf(3, randomWeights(21, 5)),
                                maskOf(31, randomWeights(341, 85)),
                                columnTimesRow(7, 11),
                                columnTimesRow(31, 1),
                                columnTimesRow(1, 31),
                                maskOf(1, std::vector(13, 1.0 / 13)),
                                maskOf(11, std::vector(11, -0.1)),
                                maskOf(1, {0})};
        for (const Input& mask : masks) {
            Setup setup{.algorithm = "convolve",
                        .on = {"host/all", "opencl/all"},
                        .inputs = {translucent(149, 37), mask}};
            std::vector<Point> points = bench_.runOnce(setup);
            setup.on = {"opencl/tuned"};
            setup.settings["shape"] = "gpu";
            points.push_back(bench_.runOnce(setup).at(0));
            for (const Point& point : points) {
                const bool cannot =
                    point.result.variant == "separable" && !FilterMask(mask.data).isSeparable();
                VERIFY_STATUS(point, cannot ? Status::Skipped : Status::Ok);
            }
        }
    }
};

QTEST_GUILESS_MAIN(ConvolveTest)
#include "convolve_test.moc"
