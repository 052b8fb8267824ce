#include "ui/charts/chart_plot.h"

#include "report/charts/series_style.h"
#include "ui/charts/chart_stacks.h"

#include <qcustomplot.h>

#include <span>

namespace speedlab {
namespace {

/// Takes an axis's ticks from the model, as many as there is room for.
class Ticker : public QCPAxisTicker {
public:
    Ticker(ChartAxis axis, std::function<int()> room) : axis_(std::move(axis)), room_(std::move(room)) {}

    void generate(const QCPRange& range, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/,
                  QVector<double>& ticks, QVector<double>* subTicks, QVector<QString>* labels) override {
        ticks.clear();
        QStringList texts;
        for (const Tick& tick : axis_.ticks(range.lower, range.upper, room_())) {
            ticks << tick.position;
            texts << tick.label;
        }
        if (subTicks != nullptr) {
            subTicks->clear();
        }
        if (labels != nullptr) {
            *labels = texts;
        }
    }

private:
    ChartAxis axis_;
    std::function<int()> room_;
};

class Painting : public QCPLayerable {
public:
    Painting(QCustomPlot* plot, std::function<void(QPainter&)> paint)
        : QCPLayerable(plot, "legend"), paint_(std::move(paint)) {}

protected:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(true); }
    void draw(QCPPainter* painter) override { paint_(*painter); }

private:
    std::function<void(QPainter&)> paint_;
};

} // namespace

class ChartPlot::Plot : public QCustomPlot {
public:
    ChartModel chart;
    ChartStyle style;
    bool isExport;

    explicit Plot(bool exporting) : isExport(exporting) {
        setPlottingHint(QCP::phCacheLabels, false);
        // The legend is ours. Its own, though hidden, takes time with the cube of the series.
        setAutoAddPlottableToLegend(false);
        setAntialiasedElements(QCP::aePlottables);
        new Painting(this, [this](QPainter& painter) {
            frame().paint(painter);
            if (hasStacks()) {
                stacks().paint(painter);
            } else if (hasAxes()) {
                painter.setClipRect(axisRect()->rect());
                overlay().paint(painter);
            }
        });
    }

    /// In view, it is drawn now, so that it reaches the screen in one repaint with its neighbours.
    void refresh() { replot(isVisible() ? rpQueuedRefresh : rpQueuedReplot); }

    ChartFrame frame() const { return {chart, style, viewport().size(), isExport}; }

    bool hasStacks() const { return chart.absence.isEmpty() && chart.form == ChartModel::Form::Stacks; }
    bool hasAxes() const { return chart.absence.isEmpty() && !hasStacks(); }

    ChartStacks stacks() const { return {chart, style, viewport().marginsRemoved(frame().margins())}; }

    ChartOverlay overlay() const {
        return {chart, style, axisRect()->rect(), [this](QPointF point) {
                    return QPointF(xAxis->coordToPixel(point.x()), yAxis->coordToPixel(point.y()));
                }};
    }

    void build() {
        clearPlottables();
        setBackground(style.theme.surface);
        axisRect()->setVisible(hasAxes());
        setInteractions(hasAxes() ? QCP::iRangeDrag | QCP::iRangeZoom : QCP::Interactions());
        dress(*xAxis, chart.x);
        dress(*yAxis, chart.y);
        xAxis->grid()->setVisible(chart.form != ChartModel::Form::Bars);
        yAxis->setBasePen(Qt::NoPen);
        yAxis->setTicker(QSharedPointer<Ticker>::create(
            chart.y, [this] { return plotLayout()->rect().height() / style.wholePx(36); }));
        if (!hasAxes()) {
            return;
        }
        const QPen guidePen(style.theme.muted, style.px(1.4));
        if (chart.isSpeedup()) {
            addLine({{chart.x.lower, 1}, {chart.x.upper, 1}}, guidePen);
        }
        for (const ChartGuide& guide : chart.guides) {
            addLine(guide.points, guidePen);
        }
        for (const ChartSeries& series : chart.series) {
            if (chart.form == ChartModel::Form::Bars) {
                addBars(series);
            } else if (chart.form == ChartModel::Form::Curves) {
                addCurve(series);
            }
            addSpread(series);
        }
    }

    /// The frame's height and the room for labels both depend on the viewport.
    void fitViewport() {
        plotLayout()->setMargins(frame().margins());
        axisRect()->setMinimumMargins({0, style.wholePx(4), style.wholePx(14), 0});
        const QFontMetrics metrics(xAxis->tickLabelFont());
        const int width = std::max(viewport().width() - style.wholePx(120), 1);
        int widest = style.wholePx(50);
        for (const Tick& tick : chart.x.namedTicks) {
            widest = std::max(widest, metrics.size(0, tick.label).width() + style.wholePx(10));
        }
        ChartAxis axis = chart.x;
        const bool slanted =
            chart.form == ChartModel::Form::Bars && widest * std::ssize(axis.namedTicks) > width;
        for (Tick& tick : slanted ? axis.namedTicks : std::span<Tick>()) {
            tick.label = metrics.elidedText(tick.label.simplified(), Qt::ElideMiddle, style.wholePx(140));
        }
        xAxis->setTickLabelRotation(slanted ? -30 : 0);
        xAxis->setTicker(QSharedPointer<Ticker>::create(
            axis, [most = std::min(width / widest, axis.namedTicks.empty() ? 10 : 30)] { return most; }));
    }

protected:
    void resizeEvent(QResizeEvent* event) override {
        setViewport(rect());
        fitViewport();
        QCustomPlot::resizeEvent(event);
    }

    void paintEvent(QPaintEvent* event) override {
        // The window may have moved to a screen of another scale.
        if (bufferDevicePixelRatio() != devicePixelRatioF()) {
            setBufferDevicePixelRatio(devicePixelRatioF());
            replot(rpQueuedRefresh);
        }
        QCustomPlot::paintEvent(event);
    }

private:
    void dress(QCPAxis& axis, const ChartAxis& model) const {
        axis.setScaleType(model.isLogarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
        axis.setLabel(model.title);
        axis.setLabelFont(style.font(13.5));
        axis.setLabelColor(style.theme.muted);
        axis.setLabelPadding(style.wholePx(4));
        axis.setTickLabelFont(style.font(13.5));
        axis.setTickLabelColor(style.theme.text);
        axis.setTickLabelPadding(style.wholePx(6));
        axis.setPadding(0);
        axis.setTickPen(Qt::NoPen);
        axis.setSubTicks(false);
        axis.setBasePen(QPen(style.theme.border, style.px(1)));
        axis.grid()->setPen(QPen(style.theme.grid, style.px(1)));
        axis.grid()->setZeroLinePen(Qt::NoPen);
    }

    QCPGraph* addLine(const std::vector<QPointF>& points, const QPen& pen) {
        QCPGraph* graph = addGraph();
        graph->setPen(pen);
        for (const QPointF& point : points) {
            graph->addData(point.x(), point.y());
        }
        return graph;
    }

    void addCurve(const ChartSeries& series) {
        QPen dashed = style.penOf(series);
        dashed.setDashPattern({2.5, 2.5});
        std::vector<QPointF> measured;
        const ChartPoint* before = nullptr;
        for (const ChartPoint& point : series.points) {
            measured.emplace_back(point.x, point.isEstimate ? qQNaN() : point.y.value_or(qQNaN()));
            if (before != nullptr && before->y && point.y && (point.isEstimate || before->isEstimate)) {
                addLine({{before->x, *before->y}, {point.x, *point.y}}, dashed);
            }
            before = &point;
        }
        addLine(measured, style.penOf(series));
    }

    void addBars(const ChartSeries& series) {
        for (const bool estimates : {false, true}) {
            auto* bars = new QCPBars(xAxis, yAxis);
            const bool hollow = estimates || series.isHistorical;
            QColor fill = style.colourOf(series);
            fill.setAlphaF(hollow ? 0.15F : 1);
            bars->setBrush(
                QBrush(fill, series.style >= seriesColourCount ? Qt::Dense4Pattern : Qt::SolidPattern));
            bars->setPen(
                hollow ? QPen(style.colourOf(series), style.px(1.5), estimates ? Qt::DashLine : Qt::DotLine)
                       : Qt::NoPen);
            bars->setWidth(0.88 * ChartOverlay::barWidth(chart));
            bars->setBaseValue(ChartOverlay::barBase(chart));
            for (const ChartPoint& point : series.points) {
                if (point.y && point.isEstimate == estimates) {
                    // A bar's value is its length, also on a logarithmic axis.
                    bars->addData(point.x + ChartOverlay::barOffset(chart, series),
                                  *point.y - bars->baseValue());
                }
            }
        }
    }

    void addSpread(const ChartSeries& series) {
        auto* whiskers = new QCPErrorBars(xAxis, yAxis);
        std::vector<QPointF> centres;
        for (const ChartPoint& point : series.points) {
            if (point.y && point.low && point.high && point.low != point.high) {
                centres.emplace_back(point.x + ChartOverlay::barOffset(chart, series), *point.y);
                whiskers->addData(*point.y - *point.low, *point.high - *point.y);
            }
        }
        whiskers->setDataPlottable(addLine(centres, Qt::NoPen));
        whiskers->setPen(QPen(
            chart.form == ChartModel::Form::Bars ? style.theme.text : style.colourOf(series), style.px(1.2)));
        whiskers->setWhiskerWidth(style.px(8));
        whiskers->setSymbolGap(0);
    }
};

ChartPlot::ChartPlot(bool isExport) : plot_(std::make_unique<Plot>(isExport)) {}

ChartPlot::~ChartPlot() = default;

QWidget* ChartPlot::widget() const {
    return plot_.get();
}

void ChartPlot::show(ChartModel chart, const Theme& theme) {
    const ChartModel& old = plot_->chart;
    const bool keepsZoom =
        isZoomed() && old.title == chart.title && old.y.title == chart.y.title && old.form == chart.form;
    plot_->chart = std::move(chart);
    plot_->style = {theme};
    plot_->build();
    plot_->fitViewport();
    if (keepsZoom) {
        plot_->refresh();
    } else {
        resetZoom();
    }
}

void ChartPlot::paint(QPaintDevice& device, QSize size) {
    plot_->setViewport({QPoint(), size});
    plot_->fitViewport();
    QCPPainter painter(&device);
    painter.setMode(QCPPainter::pmVectorized, device.devType() != QInternal::Image);
    plot_->toPainter(&painter, size.width(), size.height());
}

void ChartPlot::zoom(double factor) {
    plot_->xAxis->scaleRange(factor);
    plot_->yAxis->scaleRange(factor);
    plot_->refresh();
}

void ChartPlot::resetZoom() {
    plot_->xAxis->setRange(chart().x.lower, chart().x.upper);
    plot_->yAxis->setRange(chart().y.lower, chart().y.upper);
    plot_->refresh();
}

bool ChartPlot::isZoomed() const {
    return plot_->hasAxes() && plot_->yAxis->range() != QCPRange(chart().y.lower, chart().y.upper);
}

const ChartModel& ChartPlot::chart() const {
    return plot_->chart;
}

ChartFrame ChartPlot::frame() const {
    return plot_->frame();
}

ChartOverlay ChartPlot::overlay() const {
    return plot_->overlay();
}

const ChartSeries* ChartPlot::seriesAt(QPointF position) const {
    return plot_->hasStacks() ? plot_->stacks().seriesAt(position) : frame().seriesAt(position);
}

QString ChartPlot::tipAt(QPointF position) const {
    return plot_->hasStacks() ? plot_->stacks().tipAt(position) : overlay().tipAt(position);
}

} // namespace speedlab
