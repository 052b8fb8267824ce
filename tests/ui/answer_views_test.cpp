#include "core/base/text.h"
#include "page_driver.h"
#include "problem/catalogue.h"
#include "ui/answers/answer_view.h"
#include "ui/answers/curve_view.h"
#include "ui/controllers/live_job.h"
#include "ui/widgets/picture_view.h"

#include <QSlider>
#include <QSpinBox>
#include <QTableView>

using namespace speedlab;
using namespace speedlab::testing;

namespace {

template <typename Level>
Input greyPicture(std::size_t width, std::size_t height, const Level& levelAt) {
    const Image picture(width, height);
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x) {
            const auto level = static_cast<std::uint8_t>(levelAt(x, y));
            picture.at(x, y) = {level, level, level, 255};
        }
    }
    return {"picture", "", picture};
}

/// A bright and a dimmer block on black, which share no row or column: the rank is 2.
Input twoBlocks() {
    return greyPicture(48, 32, [](std::size_t x, std::size_t y) {
        return x / 8 == 1 && y / 8 == 0 ? 240 : x / 8 == 4 && y / 8 == 2 ? 120 : 0;
    });
}

} // namespace

class AnswerViewsTest : public QObject {
    Q_OBJECT

    /// Runs the set-up, and shows its answer.
    void show(Setup setup) {
        view_.reset();
        setup.timing = Timing::Once;
        Plan plan = makePlan(setup, ui_->waitForDevices());
        plan.wantsPictures = true;
        LiveJob job(ui_->window.workbench().runner());
        connect(&job, &LiveJob::finished, this, [this](const Plan&, const Point& point) { point_ = point; });
        job.request(plan);
        const bool ran = QTest::qWaitFor([&job] { return job.isIdle(); }, 120000);
        view_.reset(makeAnswerView(ui_->window.workbench(), plan.cases.front().task, point_));
        if (!ran || view_ == nullptr) {
            qFatal("there is no answer: %s", point_.result.message.c_str());
        }
        view_->setParent(&ui_->window);
        view_->resize(900, 400);
        view_->show();
    }

    const Image& picture(const char* name) const { return ui_->find<PictureView>(name).picture(); }
    QString number(int row, int column) const {
        return ui_->find<QTableView>("numbers").model()->index(row, column).data().toString();
    }
    const ChartModel& curve() const { return static_cast<CurveView&>(ui_->find<QWidget>("curve")).chart(); }

    Home home_;
    std::optional<PageDriver> ui_;
    Point point_;
    std::unique_ptr<QWidget> view_;

private slots:
    void initTestCase() { ui_.emplace(home_, "devices").waitForDevices(); }
    void cleanup() { QCOMPARE(ui_->banner(), ""); }

    void aMatrixIsAPictureAndAFigureIsWrittenOut() {
        show({"gemm", {"host"}, "20x30x10"});
        EVENTUALLY(shapeText(picture("answer")) == "30x20");
        const Matrix product = std::get<Matrix>(point_.answers.front().data);
        QCOMPARE(number(19, 29), QString::number(product.at(19, 29), 'g', 7));
        const auto [lowest, highest] = std::ranges::minmax(product.values.as<float>());
        QCOMPARE(ui_->find<QWidget>("answerScale").accessibleDescription(),
                 asQString(formatFigure(lowest) + " to " + formatFigure(highest)));
        show({"dot", {"host"}, "100"});
        QCOMPARE(ui_->text("dot"), QString::number(numberOf(point_.result.values, "dot"), 'g', 7));
        QVERIFY(makeAnswerView(ui_->window.workbench(), {"gemm", {}}, Point{}) == nullptr);
    }

    void aSolverShowsItsResiduals() {
        show({"cg", {"host"}, "100"});
        const auto& residuals =
            static_cast<CurveView*>(view_->findChildren<QWidget*>("curve").back())->chart();
        QVERIFY(residuals.y.isLogarithmic);
        QCOMPARE(residuals.series.front().points.size(), point_.result.history.size());
        QCOMPARE(curve().series.front().points.size(), 100);
        QVERIFY(std::abs(number(99, 0).toDouble() / *curve().series.front().points.back().y - 1) < 1e-6);
    }

    void aPictureIsRebuiltFromItsFirstTriplets() {
        show({"svd", {"opencl"}, "", {twoBlocks()}});
        QVERIFY(curve().y.isLogarithmic);
        QVERIFY(std::abs(*curve().series.front().points.front().y - 8 * 240.0 / 255) < 1e-5);

        auto& slider = ui_->find<QSlider>("rank");
        QTest::keyClick(&slider, Qt::Key_Home);
        EVENTUALLY(ui_->text("rebuiltDetail").startsWith("k = 1,"));
        VERIFY_CONTAINS(ui_->text("rebuiltDetail"), asQString("on " + deviceLabelOf(point_.result)));
        QCOMPARE(picture("rebuilt").at(10, 3).r, 240);
        QCOMPARE(picture("rebuilt").at(35, 20).r, 0);
        // What is left out is 120 / √(240² + 120²) of the whole.
        VERIFY_CONTAINS(ui_->text("storage"), "81 numbers in place of 1536, 94.7% saved. The error is 44.7%");

        QTest::keyClick(&slider, Qt::Key_Right);
        EVENTUALLY(ui_->text("rebuiltDetail").startsWith("k = 2,") && picture("original").width > 0);
        QVERIFY(std::ranges::equal(picture("rebuilt").pixels, picture("original").pixels));
        QTest::keyClick(&slider, Qt::Key_End);
        VERIFY_CONTAINS(ui_->text("storage"), "nothing is saved");
    }

    void theFactorsStandBesideTheOriginal() {
        Setup setup{"nmf", {"host"}, "", {twoBlocks()}};
        setup.settings = {{"rank", "3"}};
        show(setup);
        EVENTUALLY(shapeText(picture("w")) == "3x32" && shapeText(picture("h")) == "48x3");
        EVENTUALLY(picture("product").width == 48 && picture("original").width == 48);
        QVERIFY(std::abs(picture("product").at(35, 20).r - picture("original").at(35, 20).r) <= 2);
        QCOMPARE(curve().series.front().points.size(), point_.result.history.size());
    }

    void aHistogramIsDrawnAsBars() {
        show({.algorithm = "histogram", .on = {"host/serial"}, .inputs = {twoBlocks()}});
        VERIFY_CONTAINS(ui_->text("greenPeak"), "the most, 1408, at 0");
        QCOMPARE(number(0, 1), "1408");
        const QImage bars = ui_->find<QWidget>("redBars").grab().toImage();
        const auto hasBar = [&bars](int left, int right) {
            bool found = false;
            for (int x = left; x < right; ++x) {
                found = found || bars.pixelColor(x, 4).hsvSaturation() > 100;
            }
            return found;
        };
        QVERIFY(hasBar(0, bars.width() / 10));
        QVERIFY(!hasBar(bars.width() / 10, bars.width()));
    }

    void spotsAreOutlinedAsTheThresholdMoves() {
        if (findAlgorithm("bright-spots") == nullptr) {
            QSKIP("this build lacks the algorithm");
        }
        constexpr Rgba outlineColour{0x00, 0xe5, 0xff, 0xff};
        show({"bright-spots", {"opencl"}, "", {twoBlocks()}});
        EVENTUALLY(ui_->text("spotsDetail").startsWith("98 windows"));
        for (const std::size_t x : {31, 40}) {
            QCOMPARE(picture("spots").at(x, 20), outlineColour);
        }
        QCOMPARE(picture("spots").at(39, 23).r, 120);

        ui_->find<QSlider>("threshold").setValue(600);
        EVENTUALLY(ui_->text("spotsDetail").startsWith("49 windows"));
        QVERIFY(picture("spots").at(31, 20) != outlineColour);
        // The block lies on the top edge, so three sides are drawn.
        QCOMPARE(std::ranges::count(picture("spots").pixels, outlineColour), 8 + 8 + 10);
        ui_->find<QSpinBox>("windowSide").setValue(8);
        EVENTUALLY(ui_->text("spotsDetail").startsWith("1 window"));
    }
};

QTEST_MAIN(AnswerViewsTest)
#include "answer_views_test.moc"
