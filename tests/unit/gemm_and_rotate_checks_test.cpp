#include "algorithms/gemm/problem.h"
#include "algorithms/rotate/problem.h"
#include "problem/random.h"
#include "support/running.h"
#include "support/testing.h"

#include <bit>

using namespace speedlab;

namespace {

/// Multiplies in double, after passing each operand through `read`.
template <typename T>
void multiply(GemmProblem& problem, const std::function<T(T)>& read = std::identity{}) {
    using Sum = std::conditional_t<std::is_integral_v<T>, T, double>;
    const auto a = problem.a.values.as<T>();
    const auto b = problem.b.values.as<T>();
    for (std::size_t index = 0; index < problem.m * problem.n; ++index) {
        Sum sum = 0;
        for (std::size_t p = 0; p < problem.k; ++p) {
            sum +=
                Sum{read(a[index / problem.n * problem.k + p])} * read(b[p * problem.n + index % problem.n]);
        }
        problem.c.values.as<T>()[index] = static_cast<T>(sum);
    }
}

Task posed(const Image& image, double angle, const std::string& filter, const std::string& canvas = "crop") {
    return {"rotate",
            {{image.width, image.height}},
            Precision::F32,
            {{"angle", angle}, {"filter", filter}, {"canvas", canvas}, {"fill", std::string("#00000000")}},
            1,
            {{"", "", image}}};
}

Image numbered(std::size_t width, std::size_t height) {
    Image image(width, height);
    for (std::size_t index = 0; index < image.pixels.size(); ++index) {
        image.pixels[index] = {static_cast<std::uint8_t>(index * 37), static_cast<std::uint8_t>(index), 200,
                               255};
    }
    return image;
}

} // namespace

class ChecksTest : public QObject {
    Q_OBJECT

private slots:
    void gemmRejectsEveryKindOfWrongAnswer() {
        for (const Precision precision : {Precision::F32, Precision::F64, Precision::U32}) {
            withType(precision, [&]<typename T>(T) {
                GemmProblem problem({"gemm", {{19, 23, 64}}, precision});
                multiply<T>(problem);
                QCOMPARE(problem.check().status, Status::Ok);
                const std::span<T> c = problem.c.values.as<T>();
                const std::vector<T> right(c.begin(), c.end());
                const auto spoilt = [&](const std::function<void()>& spoil) {
                    std::ranges::copy(right, c.begin());
                    spoil();
                    return problem.check();
                };
                QCOMPARE(spoilt([&] { std::ranges::fill(c, 0); }).status, Status::Wrong);
                QCOMPARE(spoilt([&] { problem.poison(); }).status, Status::Wrong);
                VERIFY_CONTAINS(spoilt([&] {
                                    c[7 * 23 + 5] += std::is_integral_v<T> ? T{1} : static_cast<T>(0.01);
                                }).message,
                                "row 7, column 5 of the product: expected ");
                VERIFY_CONTAINS(spoilt([&] {
                                    poison(Numbers(precision, problem.c.values.memory().slice(
                                                                  c.size_bytes() - sizeof(T), sizeof(T))));
                                }).message,
                                "row 18, column 22 of the product: expected ");
            });
        }
    }

    void gemmRejectsOperandsOfTenBits() {
        for (const std::uint64_t k : {16, 512, 8192}) {
            GemmProblem problem({"gemm", {{8, 8, k}}, Precision::F32});
            multiply<float>(problem, [](float x) {
                return std::bit_cast<float>((std::bit_cast<std::uint32_t>(x) + 0x1000) & 0xffffe000);
            });
            QCOMPARE(problem.check().status, Status::Wrong);
        }
    }

    void aQuarterTurnIsCounterClockwise() {
        // The top right corner comes to the top left.
        const Image image = numbered(3, 2);
        RotateProblem problem(posed(image, 90, "bicubic", "expand"));
        QCOMPARE(shapeText(problem.rotated), "2x3");
        for (std::size_t y = 0; y < 3; ++y) {
            for (std::size_t x = 0; x < 2; ++x) {
                problem.rotated.at(x, y) = image.at(2 - y, x);
            }
        }
        const Verdict verdict = problem.check();
        QCOMPARE(verdict.status, Status::Ok);
        QCOMPARE(verdict.error, 0);
        std::ranges::reverse(problem.rotated.pixels);
        QCOMPARE(problem.check().status, Status::Wrong);
    }

    void rotateRejectsEveryKindOfWrongAnswer() {
        for (const char* filter : {"nearest", "bilinear", "bicubic"}) {
            const Image image = numbered(20, 10);
            RotateProblem problem(posed(image, 0, filter));
            QCOMPARE(problem.check().status, Status::Wrong);
            problem.poison();
            std::copy_n(image.pixels.begin(), image.pixels.size() - 1, problem.rotated.pixels.begin());
            VERIFY_CONTAINS(problem.check().message, "x = 19, y = 9");
            problem.filterModel.blendsEdge = false;
            VERIFY_CONTAINS(problem.check().message, "x = 19, y = 9");
            problem.rotated.at(19, 9) = image.at(19, 9);
            QCOMPARE(problem.check().status, Status::Ok);
            problem.rotated.at(6, 4).b += 2;
            VERIFY_CONTAINS(problem.check().message,
                            "x = 6, y = 4: expected RGBA (110, 86, 200, 255), got (110, 86, 202, 255)");
        }
    }

    void aTransparentNeighbourLendsNoColour() {
        Image image(2, 1);
        image.at(0, 0) = {255, 0, 0, 255};
        image.at(1, 0) = {0, 255, 0, 0};
        // On the cropped canvas each pixel of a quarter turn lies midway between both, and half outside.
        const Setup setup{.algorithm = "rotate",
                          .on = {"opencl"},
                          .inputs = {{"two", "", image}},
                          .settings = {{"angle", "90"}}};
        const Point point = Bench().runOnce(setup).at(0);
        VERIFY_STATUS(point, Status::Ok);
        const Rgba pixel = std::get<Image>(point.answers.at(0).data).at(0, 0);
        QVERIFY(pixel.r >= 254 && pixel.g == 0 && pixel.a == 64);
    }
};

QTEST_GUILESS_MAIN(ChecksTest)
#include "gemm_and_rotate_checks_test.moc"
