#include "ui/charts/chart_stacks.h"

#include <QFontMetricsF>

#include <algorithm>

namespace speedlab {

ChartStacks::ChartStacks(const ChartModel& chart, const ChartStyle& style, QRectF area)
    : chart_(chart), style_(style), area_(area), bars_(area.adjusted(0, 0, -style.px(44), -style.px(42))) {
    const auto rows = static_cast<double>(std::max<std::size_t>(chart.series.size(), 1));
    rowHeight_ = std::clamp(bars_.height() / rows, 0.0, style_.px(72));
    font_ = style_.font(std::clamp(0.75 * rowHeight_ / style_.theme.scale, 7.0, 14.0));
    double widest = 0;
    for (const ChartSeries& series : chart.series) {
        widest = std::max(widest, QFontMetricsF(font_).horizontalAdvance(series.label));
    }
    bars_.setLeft(area.left() + std::min(widest + style_.px(14), area.width() / 2));
}

double ChartStacks::placeOf(double value) const {
    return bars_.left() + bars_.width() * value / chart_.y.upper;
}

QRectF ChartStacks::rowOf(std::size_t series) const {
    const double fromMiddle = static_cast<double>(series) - static_cast<double>(chart_.series.size()) / 2;
    return {area_.left(), bars_.center().y() + fromMiddle * rowHeight_, area_.width(), rowHeight_};
}

std::vector<QRectF> ChartStacks::layersOf(std::size_t series) const {
    const QRectF row = rowOf(series).adjusted(0, 0.16 * rowHeight_, 0, -0.16 * rowHeight_);
    std::vector<QRectF> layers;
    double start = 0;
    for (const ChartPoint& point : chart_.series[series].points) {
        const double end = start + point.y.value_or(0);
        layers.emplace_back(QPointF(placeOf(start), row.top()), QPointF(placeOf(end), row.bottom()));
        start = end;
    }
    return layers;
}

void ChartStacks::paint(QPainter& painter) const {
    paintAxis(painter);
    painter.setFont(font_);
    for (std::size_t index = 0; index < chart_.series.size(); ++index) {
        paintRow(painter, index);
    }
}

void ChartStacks::paintAxis(QPainter& painter) const {
    const auto write = [&](const QString& text, double middle, double down, const QColor& colour) {
        painter.setPen(colour);
        painter.drawText(QRectF(middle, bars_.bottom() + style_.px(down), 0, style_.px(19)),
                         Qt::AlignCenter | Qt::TextDontClip, text);
    };
    painter.setFont(style_.font(13.5));
    for (const Tick& tick : chart_.y.ticks(0, chart_.y.upper, qRound(bars_.width() / style_.px(80)))) {
        const double x = placeOf(tick.position);
        painter.setPen(QPen(tick.position == 0 ? style_.theme.border : style_.theme.grid, style_.px(1)));
        painter.drawLine(QPointF(x, bars_.top()), QPointF(x, bars_.bottom()));
        write(tick.label, x, 3, style_.theme.text);
    }
    write(chart_.y.title, bars_.center().x(), 23, style_.theme.muted);
}

void ChartStacks::paintRow(QPainter& painter, std::size_t index) const {
    const ChartSeries& series = chart_.series[index];
    const std::vector<QRectF> layers = layersOf(index);
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        painter.fillRect(layers[layer], style_.layerColour(qRound(series.points[layer].x)));
    }
    if (rowHeight_ < style_.px(7)) {
        return;
    }
    const QFontMetricsF metrics(font_);
    QRectF name = rowOf(index);
    name.setRight(bars_.left() - style_.px(10));
    QFont font = font_;
    font.setStrikeOut(series.isHidden);
    painter.setFont(font);
    painter.setPen(series.isHidden ? style_.theme.muted : style_.theme.text);
    painter.drawText(name, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip,
                     metrics.elidedText(series.label, Qt::ElideMiddle, name.width() + 1));

    painter.setFont(font_);
    QRectF rest = rowOf(index);
    rest.setLeft(placeOf(series.sum()) + style_.px(6));
    for (const QString& remark : series.remarks) {
        const double width = metrics.horizontalAdvance(remark);
        if (width > rest.width()) {
            break;
        }
        painter.drawText(rest, Qt::AlignVCenter | Qt::TextDontClip, remark);
        painter.setPen(style_.theme.muted);
        rest.setLeft(rest.left() + width);
    }
}

const ChartSeries* ChartStacks::seriesLevelWith(QPointF position) const {
    for (std::size_t index = 0; index < chart_.series.size(); ++index) {
        if (rowOf(index).contains(position)) {
            return &chart_.series[index];
        }
    }
    return nullptr;
}

const ChartSeries* ChartStacks::seriesAt(QPointF position) const {
    return position.x() < bars_.left() ? seriesLevelWith(position) : nullptr;
}

QString ChartStacks::tipAt(QPointF position) const {
    const ChartSeries* series = seriesLevelWith(position);
    return series == nullptr || series->points.empty()
               ? QString()
               : series->label + '\n' + series->remarks.join("") + '\n' + series->points.front().tip;
}

} // namespace speedlab
