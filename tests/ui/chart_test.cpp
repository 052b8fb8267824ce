#include "report/charts/series_style.h"
#include "report/comparison.h"
#include "report/wording.h"
#include "support/sample_results.h"
#include "support/scratch_folder.h"
#include "ui/charts/chart_plot.h"
#include "ui/charts/chart_stacks.h"
#include "ui/charts/chart_view.h"
#include "ui/charts/result_table.h"
#include "ui/pages/common/series_delegate.h"
#include "ui/pages/common/view_picture.h"
#include "ui/widgets/text_table_view.h"

#include <QPainterPath>
#include <QTableView>
#include <QWheelEvent>
#include <QXmlStreamReader>

using namespace speedlab;
using namespace speedlab::testing;

namespace {

/// The card is 4 times slower at 64, 4 times faster at 256 and 16 times faster at 1024.
std::vector<Result> sweep() {
    std::vector<Result> rows{
        timedRow("host", "serial", 1, "64"),      timedRow("opencl:0.0", "tuned", 4, "64"),
        timedRow("host", "serial", 64, "256"),    timedRow("opencl:0.0", "tuned", 16, "256"),
        timedRow("host", "serial", 4096, "1024"), timedRow("opencl:0.0", "tuned", 256, "1024")};
    for (Result& row : rows) {
        row.gflops = 2 * std::pow(std::stod(row.size), 3) / *row.computeSeconds / 1e9;
        row.gbytesPerSecond = 12 * std::pow(std::stod(row.size), 2) / *row.computeSeconds / 1e9;
    }
    applyBaseline(rows, "host/serial");
    return rows;
}

void fail(Result& row, Status status, const std::string& message) {
    row.status = status;
    row.message = message;
    row.computeSeconds = row.totalSeconds = std::nullopt;
}

int pixelsOf(const QImage& image, const QColor& colour) {
    const auto* pixels = reinterpret_cast<const QRgb*>(image.constBits());
    return static_cast<int>(std::count(pixels, pixels + image.sizeInBytes() / 4, colour.rgb()));
}

/// The first place in the widget, row by row, at which `found` holds.
QPoint placeWhere(const QWidget& widget, const std::function<bool(QPoint)>& found) {
    for (int y = 0; y < widget.height(); y += 5) {
        for (int x = 0; x < widget.width(); x += 5) {
            if (found({x, y})) {
                return {x, y};
            }
        }
    }
    return {-1, -1};
}

} // namespace

class ChartTest : public QObject {
    Q_OBJECT

private slots:
    void speedupHasSpreadAndBreakEven() {
        const ChartModel chart = makeChart(sweep(), {});
        QCOMPARE(chart.form, ChartModel::Form::Curves);
        const ChartPoint& last = chart.series.at(1).points.at(2);
        QCOMPARE(last.x, 1024);
        QCOMPARE(*last.y, 16);
        QCOMPARE(*last.low, 16 / 1.01);
        QCOMPARE(chart.breakEvens.size(), 1);
        QCOMPARE(chart.breakEvens[0].x, 128);
        VERIFY_CONTAINS(chart.subtitle, "Baseline: Host · serial");
        VERIFY_CONTAINS(chart.subtitle, "Transfers not included");
        VERIFY_CONTAINS(makeChart(sweep(), {ChartKind::SpeedupTotal}).subtitle, "download included");
    }

    void failureIsAGapWithItsReason() {
        std::vector<Result> rows = sweep();
        fail(rows[3], Status::Crashed, "signal 11");
        applyBaseline(rows, "host/serial");
        const ChartModel chart = makeChart(rows, {});
        QVERIFY(chart.series[1].points[1].hasFailed);
        QVERIFY(!chart.series[1].points[1].y);
        VERIFY_CONTAINS(chart.notes.join('\n'), "Card · tuned at 256: crashed (signal 11)");
    }

    void skippedPointHasNoFailureMark() {
        for (const Status status : {Status::Skipped, Status::Cancelled}) {
            std::vector<Result> rows = sweep();
            fail(rows[5], status, "no room");
            for (const auto& [kind, name] : chartKinds.rows) {
                const ChartModel chart = makeChart(rows, {.kind = kind, .focus = "1024"});
                QVERIFY(std::ranges::none_of(chart.series[1].points, &ChartPoint::hasFailed));
                QVERIFY(!(chart.notes + chart.series[1].remarks).join(' ').contains("✕"));
                QVERIFY(chart.notes.contains(
                    asQString("Card · tuned at 1024: " + toText(status) + " (no room)")));
            }
            fail(rows[1], Status::Wrong, "off");
            QCOMPARE(makeChart(rows, {}).notes.at(0), "✕ Card · tuned at 64: wrong (off)");
        }
    }

    void noMarkerHasArmsLikeACross() {
        for (int style = 0; style < seriesColourCount; ++style) {
            const QPainterPath marker = ChartStyle{Theme::light()}.markerOf({"", "", style});
            const QPolygonF corners = marker.toFillPolygon();
            for (const QPointF& from : corners) {
                for (const QPointF& to : corners) {
                    QVERIFY(marker.contains(0.99 * (from + to) / 2));
                }
            }
        }
    }

    void seriesKeepsItsColourAmongAnyOthers() {
        std::vector<Result> rows;
        for (const char* variant : {"serial", "openmp", "library"}) {
            rows.push_back(timedRow("host", variant, 1));
        }
        for (const char* device : {"opencl:0.0", "opencl:1.0"}) {
            for (const char* variant : {"naive", "local", "registers", "tuned", "library"}) {
                rows.push_back(timedRow(device, variant, 1));
            }
        }
        rows.push_back(timedRow("opencl:0.0", "tensor", 1));
        rows.push_back(timedRow("cuda:0", "library", 1));
        const ChartModel all = makeChart(rows, {ChartKind::Time});
        std::set<QRgb> colours;
        for (std::size_t index = 0; index < rows.size(); ++index) {
            QCOMPARE(makeChart({rows[index]}, {ChartKind::Time}).series[0].style, all.series[index].style);
            colours.insert(ChartStyle{Theme::light()}.colourOf(all.series[index]).rgb());
        }
        QCOMPARE(colours.size(), rows.size());
    }

    void overlaidRunSharesTheColourAndNotTheLine() {
        std::vector<Result> rows(3, timedRow("opencl:0.0", "tuned", 1));
        rows[1].machine = "later";
        rows[2].machine = "other";
        rows[2].deviceName = "Another card";
        const std::vector<ChartSeries> series = makeChart(rows, {ChartKind::Time}).series;
        const ChartStyle style{Theme::light()};
        QCOMPARE(style.colourOf(series[1]), style.colourOf(series[0]));
        QVERIFY(style.penOf(series[1]) != style.penOf(series[0]));
        QVERIFY(style.markerOf(series[1]) != style.markerOf(series[0]));
        QVERIFY(style.colourOf(series[2]) != style.colourOf(series[0]));
    }

    void legendAndTableNameADeviceOnce() {
        const std::vector<Result> rows{timedRow("opencl:0.0", "naive", 1), timedRow("opencl:0.0", "tuned", 1),
                                       timedRow("host", "serial", 1), timedRow("opencl:0.0", "library", 1)};
        const ChartModel chart = makeChart(rows, {ChartKind::Time});
        QCOMPARE(ChartLegend(chart, {Theme::light()}, {0, 0, 900, 100}).texts(),
                 QStringList({"Card", "naive", "tuned", "library", "Host", "serial"}));

        ResultTable model;
        model.setResults(rows);
        QTableView table;
        table.setModel(&model);
        const SeriesDelegate delegate(table);
        QStringList drawn;
        for (int row = 0; row < model.rowCount(); ++row) {
            QStyleOptionViewItem option;
            delegate.initStyleOption(&option, model.index(row, ResultTable::SeriesColumn));
            drawn << option.text.trimmed();
        }
        QCOMPARE(drawn, QStringList({"Card · naive", "· tuned", "Host · serial", "Card · library"}));
    }

    void tableHasUnitsAndAnySetUp() {
        std::vector<Result> rows = sweep();
        ResultTable model;
        model.setResults(rows);
        QVERIFY(!model.needsColumn(ResultTable::SetupColumn));
        rows[5].setupSeconds = 0.5;
        model.setResults(rows);
        QVERIFY(model.needsColumn(ResultTable::SetupColumn));
        QCOMPARE(model.index(5, ResultTable::SetupColumn).data(), "500 ms");
        QCOMPARE(model.index(5, ResultTable::RateColumn).data(), "8.39 MFLOP/s");
    }

    void phasesAreStackedOnALinearScale() {
        std::vector<Result> rows{timedRow("host", "serial", 16), timedRow("opencl:0.0", "tuned", 1)};
        rows[1].uploadSeconds = 4;
        rows[1].downloadSeconds = 3;
        const ChartModel chart = makeChart(rows, {ChartKind::Phases});
        QCOMPARE(chart.series[1].remarks.join(""),
                 "8.00 s = upload 4.00 s + compute 1.00 s + download 3.00 s");
        const ChartStacks stacks(chart, {Theme::light()}, {0, 0, 900, 400});
        const QRectF host = stacks.layersOf(0).at(0);
        const std::vector<QRectF> card = stacks.layersOf(1);
        QCOMPARE(card.at(0).left(), host.left());
        QCOMPARE(card.at(1).left(), host.left() + host.width() / 4);
        QCOMPARE(card.at(2).left(), card.at(1).right());
        QCOMPARE(card.at(2).right(), host.center().x());
        QCOMPARE(stacks.seriesAt({5, card[0].center().y()}), &chart.series[1]);
        VERIFY_CONTAINS(stacks.tipAt(card[0].center()), "upload 4.00 s");
        QVERIFY(makeChart(rows, {.kind = ChartKind::Phases, .hidden = {"desk@host/serial"}}).y.upper < 10);
    }

    void pictureOfATableHasAllItsRows() {
        TextTableView view;
        view.setTable({"Caption", {"case"}, std::vector<std::vector<std::string>>(40, {"row"})});
        view.resize(400, 200);
        view.show();
        QVERIFY(pictureOfView(view).height() > 2 * 40 * view.fontMetrics().height());
        QCOMPARE(view.size(), QSize(400, 200));
    }

    void estimateIsMarkedAsOne() {
        std::vector<Result> rows = sweep();
        fail(rows[4], Status::Skipped, "too slow");
        rows[4].predictedSeconds = 2560;
        applyBaseline(rows, "host/serial");
        const ChartModel chart = makeChart(rows, {});
        QVERIFY(chart.series[1].points[2].isEstimate);
        QCOMPARE(*chart.series[1].points[2].y, 10);
        VERIFY_CONTAINS(chart.notes.join('\n'), "Host · serial from 1024. Dashed");
        QVERIFY(!makeChart(rows, {ChartKind::SpeedupTotal}).series[1].points[2].y);
    }

    void cacheLimitLiesBetweenTwoSizes() {
        std::vector<Result> rows = sweep();
        for (Result& row : rows) {
            row.fitsCache = row.size != "1024";
        }
        const ChartModel chart = makeChart(rows, {ChartKind::Rate});
        QCOMPARE(chart.cacheLimits.size(), 1);
        QCOMPARE(chart.cacheLimits[0].x, 512);
        QCOMPARE(chart.cacheLimits[0].label, "beyond the cache of Card and Host");
        std::vector<Result> both{rows[2], rows[4], rows[2], rows[4]};
        both[2].machine = both[3].machine = "lab";
        QCOMPARE(makeChart(both, {ChartKind::Rate}).cacheLimits.at(0).label,
                 "beyond the cache of Host on desk and lab");
        rows[3].fitsCache = false;
        const QString drawing = chartAsSvg(rows, {ChartKind::Rate});
        VERIFY_CONTAINS(drawing, "beyond the cache of Card →");
        VERIFY_CONTAINS(drawing, "beyond the cache of Host →");
    }

    void filesAndSingleSizesAreBars() {
        std::vector<Result> rows = sweep();
        const std::vector<Result> first(rows.begin(), rows.begin() + 2);
        QCOMPARE(makeChart(first, {}).form, ChartModel::Form::Bars);
        QCOMPARE(makeChart(first, {.plannedSizes = {"64", "256"}}).form, ChartModel::Form::Curves);
        for (Result& row : rows) {
            row.input = row.size + ".mtx";
        }
        const ChartModel chart = makeChart(rows, {});
        QCOMPARE(chart.form, ChartModel::Form::Bars);
        QCOMPARE(chart.x.namedTicks.at(2).label, "1024.mtx");
    }

    void rowsThatWouldShareAPlaceGetTheirOwnSeries() {
        std::vector<Result> rows(4, timedRow("opencl:0.0", "local", 1));
        rows[0].parameters["tile"] = std::int64_t{8};
        rows[1].parameters["tile"] = rows[2].parameters["tile"] = std::int64_t{16};
        rows[3].precision = "f64";
        QStringList labels;
        for (const ChartSeries& series : makeChart(rows, {ChartKind::Time}).series) {
            labels << series.label.section(" · ", 2);
        }
        QCOMPARE(labels, QStringList({"f32 · tile=8", "f32 · tile=16", "f32 · tile=16 · run 2", "f64"}));
    }

    void partitionsOfOneCaseMakeACurve() {
        std::vector<Result> rows{timedRow("host", "serial", 8)};
        for (const int units : {1, 2, 4}) {
            rows.push_back(timedRow(fmt::format("opencl:0.0:{}", units), "tuned", 4.0 / units));
            rows.back().deviceName += partitionSuffix(units);
            rows.back().parameters["compute_units"] = std::int64_t{units};
        }
        applyBaseline(rows, "host/serial");
        const ChartModel chart = makeChart(rows, {});
        QCOMPARE(chart.x.title, "Compute units");
        QCOMPARE(chart.series.size(), 2);
        QCOMPARE(chart.series[1].points.at(2).x, 4);
        QCOMPARE(*chart.series[1].points.at(2).y, 8);
    }

    void phasesAndConvergenceShowTheCaseInFocus() {
        std::vector<Result> rows = sweep();
        rows[1].buildSeconds = 7;
        rows[3].history = {1, 0.1, 0};
        const ChartModel phases = makeChart(rows, {ChartKind::Phases});
        VERIFY_CONTAINS(phases.title, "at size 1024");
        QCOMPARE(phases.series[1].remarks.join(""), "256 s; once: build 7.00 s");
        QVERIFY(!makeChart(rows, {ChartKind::Convergence}).absence.isEmpty());
        const ChartModel steps = makeChart(rows, {.kind = ChartKind::Convergence, .focus = "256"});
        QCOMPARE(*steps.series[1].points.at(1).y, 0.1);
        QCOMPARE(*steps.series[1].points.at(2).y, steps.y.placeOfZero);
    }

    void convergenceCountsStepsAsTheAlgorithmDoes() {
        for (const auto& [algorithm, first] :
             {std::pair{"cg", 0}, {"jacobi", 0}, {"nmf", 1}, {"nas-cg", 1}}) {
            for (const int length : {4, 5001}) {
                Result row = timedRow("host", "serial", 1);
                row.algorithm = algorithm;
                row.history.assign(length, 0.5);
                const ChartModel chart = makeChart({row}, {ChartKind::Convergence});
                QCOMPARE(chart.series[0].points.front().x, first);
                QCOMPARE(chart.series[0].points.back().x, first + length - 1);
            }
        }
    }

    void convergenceShowsAResidualOfZero() {
        Result row = timedRow("host", "serial", 1);
        row.algorithm = "cg";
        for (const std::vector<double>& history : {std::vector{1.0, 0.0}, {0.0}, {1, 1e-99, 1e-150, 0}}) {
            row.history = history;
            const ChartModel chart = makeChart({row}, {ChartKind::Convergence});
            QCOMPARE(chart.absence, "");
            VERIFY_CONTAINS(chart.notes.at(0), QString("reached 0 at step %1").arg(history.size() - 1));
            const Tick lowest = chart.y.ticks(chart.y.lower, chart.y.upper, 10).front();
            QCOMPARE(lowest.label, "0");
            QVERIFY(chart.series[0].points.back().y == lowest.position && lowest.position > chart.y.lower);
        }
    }

    void controlCharactersLeaveTheSvgValid() {
        QXmlStreamReader svg(chartAsSvg(
            sweep(), {.title = "one\x01two\x1b", .seriesNames = {{"desk@host/serial", "three\x02\uffff"}}}));
        QString text;
        while (!svg.atEnd()) {
            svg.readNext();
            text += svg.text();
        }
        QVERIFY2(!svg.hasError(), qPrintable(svg.errorString()));
        VERIFY_CONTAINS(text, "one two");
        VERIFY_CONTAINS(text, "three");
    }

    void manyMachinesLeaveRoomForTheData() {
        std::vector<Result> rows(600, timedRow("host", "serial", 1));
        for (std::size_t index = 0; index < rows.size(); ++index) {
            rows[index].machine = std::to_string(index);
        }
        const ChartModel chart = makeChart(rows, {ChartKind::Time});
        QVERIFY(ChartFrame(chart, {Theme::light()}, {1100, 620}, true).margins().top() < 620 * 0.55);
        VERIFY_CONTAINS(QString(chartAsSvg(rows, {ChartKind::Time})), " more series");
    }

    void roofBendsAtItsRidge() {
        std::vector<Result> rows = sweep();
        rows[5].peakGflops = 100;
        rows[5].peakGbytesPerSecond = 20;
        const ChartModel chart = makeChart(rows, {ChartKind::Roofline});
        QCOMPARE(chart.guides.at(0).points.at(1), QPointF(5, 100));
        QCOMPARE(chart.series[1].points.at(2).x, 1024 / 6.0);
    }

    void publishedFiguresAreMarkedAsHistorical() {
        const Published published{"A. Uthor, 2013",
                                  "an old card",
                                  "",
                                  {"64x64", "256"},
                                  {{"serial", {8, 80}}, {"OpenCL", {std::nullopt, 2}}}};
        const ChartModel speedup = makeChart(sweep(), {.published = published});
        QCOMPARE(speedup.series.size(), 3);
        QVERIFY(speedup.series[2].isHistorical);
        QCOMPARE(*speedup.series[2].points.at(0).y, 40);
        VERIFY_CONTAINS(speedup.notes.join('\n'), "A. Uthor, 2013, on an old card");
        QCOMPARE(*makeChart(sweep(), {.kind = ChartKind::Time, .published = published})
                      .series.at(2)
                      .points.at(0)
                      .y,
                 8);
    }

    void ticksAreRound() {
        const auto labels = [](const ChartAxis& axis, double from, double to) {
            QStringList texts;
            for (const Tick& tick : axis.ticks(from, to, 6)) {
                texts << tick.label;
            }
            return texts.join(',');
        };
        QCOMPARE(labels({"", true, ChartAxis::Unit::Seconds}, 5e-5, 2), "100 µs,1 ms,10 ms,100 ms,1 s");
        QCOMPARE(labels({"", true, ChartAxis::Unit::Times}, 0.4, 12), "0.5×,1×,2×,5×,10×");
        QCOMPARE(labels({"", false}, 0, 210), "0,50,100,150,200");
        QCOMPARE(labels({"", true, ChartAxis::Unit::Bytes}, 0.05, 2000),
                 "100 MB/s,1 GB/s,10 GB/s,100 GB/s,1 TB/s");
    }

    void everyKindSurvivesOddFigures() {
        std::vector<std::vector<Result>> cases{{}, {sweep().front()}};
        for (const double odd : {0.0, -1.0, 1e308, qInf(), qQNaN()}) {
            for (Result& row : cases.emplace_back(sweep())) {
                row.computeSeconds = row.speedup = row.speedupTotal = row.gflops = row.error = row.tolerance =
                    row.peakGflops = row.peakGbytesPerSecond = odd;
                row.history = {odd, odd};
            }
        }
        for (const std::vector<Result>& rows : cases) {
            for (int kind = 0; kind <= static_cast<int>(ChartKind::Roofline); ++kind) {
                const ChartOptions options{.kind = static_cast<ChartKind>(kind), .width = 400, .height = 240};
                const ChartModel chart = makeChart(rows, options);
                QVERIFY(chart.y.canShow(chart.y.lower) && chart.y.canShow(chart.y.upper) &&
                        chart.y.lower < chart.y.upper);
                QVERIFY(pixelsOf(renderChart(rows, options), Qt::white) < 400 * 240);
            }
        }
    }

    void exportIsOnWhiteAtItsOwnSize() {
        const ScratchFolder folder;
        Theme::dark().apply();
        exportChart(folder.path("a.png"), sweep(), {.width = 900, .height = 500});
        exportChart(folder.path("b.png"), sweep(), {.hidden = {"desk@opencl:0.0/tuned"}});
        exportChart(folder.path("a.pdf"), sweep(), {});
        Theme::light().apply();
        const QImage picture(asQString(folder.path("a.png")));
        QCOMPARE(picture.size(), QSize(900, 500));
        QCOMPARE(picture.pixelColor(1, 1), QColor(Qt::white));
        QVERIFY(pixelsOf(picture, Theme::light().seriesColour(0)) > 300);
        const QImage hidden(asQString(folder.path("b.png")));
        QCOMPARE(hidden.size(), QSize(1920, 1080));
        QCOMPARE(pixelsOf(hidden, Theme::light().seriesColour(0)), 0);
        VERIFY_CONTAINS(contentOf(folder.path("a.pdf")), "/MediaBox [0 0 1440");
        VERIFY_CONTAINS(refusalOf([&] { exportChart(folder.path("a.gif"), sweep(), {}); }),
                        ".png, .pdf or .svg");
        VERIFY_CONTAINS(refusalOf([] { parseChartKind("pie"); }), "roofline");
    }

    void markupInNamesStaysText() {
        std::vector<Result> rows = sweep();
        for (Result& row : rows) {
            row.deviceName = row.device == "host" ? "<b>" : "<b>&";
        }
        QXmlStreamReader svg(chartAsSvg(rows, {.title = "</text><script>"}));
        QString texts;
        while (!svg.atEnd()) {
            svg.readNext();
            texts += svg.isWhitespace() ? QStringView() : svg.text();
        }
        QVERIFY(!svg.hasError());
        VERIFY_CONTAINS(texts, "</text><script>");
        VERIFY_CONTAINS(texts, "<b>& · tuned");

        const ScratchFolder folder;
        exportReport(folder.path("r.html"), "<b>", savedOn("<b>", "<b>", {}).origins, {{rows, {}, "<b>"}, {}},
                     {{"<b>", {"<b>"}, {{"<b>"}}}});
        const QString html = asQString(contentOf(folder.path("r.html")));
        QVERIFY(!html.contains("<b>"));
        VERIFY_CONTAINS(html, "<td>&lt;b&gt;&amp; · tuned</td>");
        VERIFY_CONTAINS(html, "src=\"data:image/svg+xml;base64,");
    }

    void viewHoversHidesAndZooms() {
        ChartView view;
        view.resize(800, 500);
        view.show();
        view.setResults(sweep());
        QTest::qWait(50);
        QWidget& canvas = *view.plot().widget();
        const ChartOverlay overlay = view.plot().overlay();
        const QPoint point = placeWhere(canvas, [&](QPoint at) { return !overlay.tipAt(at).isEmpty(); });
        VERIFY_CONTAINS(overlay.tipAt(point), "Speedup: 16.0×");

        QWheelEvent wheel(point + QPoint(-20, 20), {}, {}, {0, 120}, Qt::NoButton, {}, Qt::NoScrollPhase,
                          false);
        QCoreApplication::sendEvent(&canvas, &wheel);
        QVERIFY(view.plot().isZoomed());
        QTest::keyClick(&view, Qt::Key_0);
        QVERIFY(!view.plot().isZoomed());

        const ChartFrame frame = view.plot().frame();
        const QPoint entry = placeWhere(canvas, [&](QPoint at) { return frame.seriesAt(at) != nullptr; });
        QVERIFY(entry.y() < frame.margins().top());
        QTest::mouseClick(&canvas, Qt::LeftButton, {}, entry);
        QVERIFY(view.plot().chart().series[0].points.empty());
        QVERIFY(view.options().hidden.contains("desk@host/serial"));
    }

    void deviceNamesAreShortened() {
        QCOMPARE(shortened("pthread-skylake-avx512-Intel(R) Xeon(R) CPU @ 2.10GHz"), "PoCL Intel Xeon");
        QCOMPARE(shortened("NVIDIA H100 80GB HBM3"), "NVIDIA H100 80GB HBM3");
    }
};

QTEST_MAIN(ChartTest)
#include "chart_test.moc"
