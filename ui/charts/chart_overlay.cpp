#include "ui/charts/chart_overlay.h"

#include <QFontMetricsF>

#include <algorithm>
#include <span>

namespace speedlab {
namespace {

constexpr Qt::Alignment aboveLeft = Qt::AlignTop | Qt::AlignLeft;
constexpr Qt::Alignment aboveRight = Qt::AlignTop | Qt::AlignRight;
constexpr Qt::Alignment belowLeft = Qt::AlignBottom | Qt::AlignLeft;
constexpr Qt::Alignment belowRight = Qt::AlignBottom | Qt::AlignRight;

double shownBefore(const ChartModel& chart, const ChartSeries* end) {
    return static_cast<double>(
        std::count_if(chart.series.data(), end, [](const ChartSeries& series) { return !series.isHidden; }));
}

double shownCount(const ChartModel& chart) {
    return shownBefore(chart, chart.series.data() + chart.series.size());
}

/// Over a narrow bar, the unit gets a line of its own, or only its prefix does.
QString figureOf(const ChartPoint& point, const ChartAxis& axis, const QFontMetrics& metrics, double room) {
    QString text = (point.isEstimate ? "≈" : "") + axis.textOf(*point.y);
    if (metrics.horizontalAdvance(text) > room) {
        text.replace(' ', '\n').remove(u'×');
    }
    return metrics.size(0, text).width() > room ? text.remove("FLOP/s").remove("B/s") : text;
}

QRectF squareAbout(QPointF centre, double radius) {
    return {centre - QPointF(radius, radius), centre + QPointF(radius, radius)};
}

} // namespace

ChartOverlay::ChartOverlay(const ChartModel& chart, const ChartStyle& style, QRectF area, Projection toPixels)
    : chart_(chart), style_(style), area_(area), toPixels_(std::move(toPixels)) {}

double ChartOverlay::barWidth(const ChartModel& chart) {
    return std::min(0.82 / std::max(shownCount(chart), 1.0), 0.14 * (chart.x.upper - chart.x.lower));
}

double ChartOverlay::barOffset(const ChartModel& chart, const ChartSeries& series) {
    return chart.form == ChartModel::Form::Bars
               ? (shownBefore(chart, &series) - (shownCount(chart) - 1) / 2) * barWidth(chart)
               : 0;
}

double ChartOverlay::barBase(const ChartModel& chart) {
    return chart.isSpeedup() ? 1 : chart.y.lower;
}

QPointF ChartOverlay::placeOf(const ChartSeries& series, const ChartPoint& point) const {
    const QPointF place = toPixels_({point.x + barOffset(chart_, series), point.y.value_or(barBase(chart_))});
    if (point.y) {
        return place;
    }
    // Failures stand side by side at the foot of the chart.
    double aside = 0;
    for (const ChartSeries& other : hasBars() ? std::span<const ChartSeries>() : chart_.series) {
        if (&other != &series && std::ranges::any_of(other.points, [&](const ChartPoint& one) {
                return one.hasFailed && one.x == point.x;
            })) {
            aside += style_.px(&other < &series ? 6 : -6);
        }
    }
    return {place.x() + aside, area_.bottom() - style_.px(10)};
}

void ChartOverlay::paint(QPainter& painter) {
    for (const ChartSeries& series : chart_.series) {
        paintSeries(painter, series);
    }
    for (const ChartGuide& guide : chart_.guides) {
        for (std::size_t index = 1; index < guide.points.size(); ++index) {
            keepClear({toPixels_(guide.points[index - 1]), toPixels_(guide.points[index])});
        }
    }
    if (hasBars()) {
        paintBarFigures(painter);
    }
    paintMarks(painter);
}

void ChartOverlay::paintSeries(QPainter& painter, const ChartSeries& series) {
    // A long curve has a dozen markers, staggered so that curves which coincide all show.
    const std::size_t stride =
        chart_.form == ChartModel::Form::Curves && series.points.size() > 40 ? series.points.size() / 12 : 1;
    for (std::size_t index =
             stride * static_cast<std::size_t>(&series - chart_.series.data()) / chart_.series.size();
         index < series.points.size(); index += stride) {
        const ChartPoint& point = series.points[index];
        const QPointF place = placeOf(series, point);
        if (point.hasFailed) {
            const QRectF cross = squareAbout(place, style_.px(point.y ? 6 : 4));
            painter.setPen(QPen(style_.colourOf(series), style_.px(2.2), Qt::SolidLine, Qt::RoundCap));
            painter.drawLine(cross.topLeft(), cross.bottomRight());
            painter.drawLine(cross.topRight(), cross.bottomLeft());
        } else if (point.y) {
            style_.paintMarker(painter, place, series, point.isEstimate || hasBars());
        }
        if (!hasBars() && (point.y || point.hasFailed)) {
            taken_.push_back(squareAbout(place, style_.px(4)));
        }
    }
}

void ChartOverlay::keepClear(const QLineF& line) {
    constexpr int pieces = 60;
    for (int piece = 0; piece <= pieces; ++piece) {
        taken_.push_back(squareAbout(line.pointAt(static_cast<double>(piece) / pieces), 1));
    }
}

void ChartOverlay::paintBarFigures(QPainter& painter) {
    const double room = toPixels_({barWidth(chart_), 1}).x() - toPixels_({0, 1}).x();
    painter.setFont(style_.font(room > style_.px(70) ? 14 : 11));
    for (const ChartSeries& series : room < style_.px(26) ? std::span<const ChartSeries>() : chart_.series) {
        for (const ChartPoint& point : series.points) {
            if (point.y) {
                const bool hangs = *point.y < barBase(chart_);
                const QPointF end = toPixels_({point.x + barOffset(chart_, series),
                                               (hangs ? point.low : point.high).value_or(*point.y)});

                label(painter, figureOf(point, chart_.y, painter.fontMetrics(), room), end,
                      {hangs ? Qt::AlignBottom : Qt::AlignTop}, style_.theme.text);
            }
        }
    }
}

void ChartOverlay::paintMarks(QPainter& painter) {
    const Theme& theme = style_.theme;
    painter.setFont(style_.font(12.5));
    for (const ChartMark& mark : chart_.breakEvens) {
        const QPointF place = toPixels_({mark.x, 1});
        painter.setPen(QPen(style_.colourOf(mark.style), style_.px(2)));
        painter.setBrush(theme.surface);
        painter.drawEllipse(squareAbout(place, style_.px(6)));
        label(painter, mark.label, place, {belowRight, aboveLeft, aboveRight},
              style_.colourOf(mark.style).darker(theme.isDark ? 100 : 130));
    }
    for (const ChartMark& mark : chart_.cacheLimits) {
        paintCacheLimit(painter, mark);
    }
    for (const ChartGuide& guide : chart_.guides) {
        const QPointF end = toPixels_(guide.points.back());
        label(painter, guide.label, {std::min(end.x(), area_.right()), end.y()},
              {aboveLeft, belowLeft, aboveRight, belowRight}, theme.muted);
    }
}

void ChartOverlay::paintCacheLimit(QPainter& painter, const ChartMark& mark) {
    const double x = toPixels_({mark.x, 1}).x();
    painter.setPen(QPen(style_.theme.muted, style_.px(1), Qt::DotLine));
    painter.drawLine(QPointF(x, area_.top()), QPointF(x, area_.bottom()));
    // The line means nothing without its words, which move down until they find room.
    QPointF anchor(x, area_.top() - style_.px(5));
    while (anchor.y() < area_.bottom() &&
           !label(painter, mark.label + " →", anchor, {belowRight, belowLeft}, style_.theme.muted)) {
        anchor.ry() += std::max(style_.px(6), 1.0);
    }
}

bool ChartOverlay::label(QPainter& painter, const QString& text, QPointF anchor,
                         std::initializer_list<Qt::Alignment> sides, const QColor& colour) {
    const QSizeF size = QFontMetricsF(painter.font()).size(0, text);
    const QPointF reach((size.width() / 2) + style_.px(7), (size.height() / 2) + style_.px(6));
    for (const Qt::Alignment side : sides) {
        QRectF box(QPointF(), size);
        box.moveCenter(anchor + QPointF(side.testFlag(Qt::AlignLeft)    ? -reach.x()
                                        : side.testFlag(Qt::AlignRight) ? reach.x()
                                                                        : 0,
                                        side.testFlag(Qt::AlignTop) ? -reach.y() : reach.y()));
        if (area_.contains(box) &&
            std::ranges::none_of(taken_, [&box](const QRectF& other) { return other.intersects(box); })) {
            taken_.push_back(box);
            QColor veil = style_.theme.surface;
            veil.setAlphaF(hasBars() ? 0 : 0.8F);
            painter.fillRect(box, veil);
            painter.setPen(colour);
            painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, text);
            return true;
        }
    }
    return false;
}

QString ChartOverlay::tipAt(QPointF position) const {
    QString tip;
    double nearest = style_.px(16);
    for (const ChartSeries& series :
         area_.contains(position) ? chart_.series : std::span<const ChartSeries>()) {
        for (const ChartPoint& point : series.points) {
            const QPointF place = placeOf(series, point);
            const QPointF foot =
                toPixels_({point.x + barOffset(chart_, series) + barWidth(chart_) / 2, barBase(chart_)});
            const bool onBar =
                hasBars() &&
                QRectF(QPointF(2 * place.x() - foot.x(), place.y()), foot).normalized().contains(position);
            if (const double distance = onBar ? 0 : QLineF(place, position).length();
                distance < nearest && (point.y || point.hasFailed)) {
                nearest = distance;
                tip = series.label + '\n' + point.tip;
            }
        }
    }
    return tip;
}

} // namespace speedlab
