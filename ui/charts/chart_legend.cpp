#include "ui/charts/chart_legend.h"

#include <QFontMetricsF>

#include <algorithm>

namespace speedlab {
namespace {

constexpr double sampleWidth = 30;

} // namespace

ChartLegend::ChartLegend(const ChartModel& chart, const ChartStyle& style, QRectF room)
    : style_(style), room_(room) {
    const std::vector<Group> groups = groupsOf(chart);
    constexpr int leastPixels = 9;
    for (layOut(groups); height() > room_.height() && fontPixels_ > leastPixels; layOut(groups)) {
        --fontPixels_;
    }
    if (height() > room_.height()) {
        cut();
    }
}

std::vector<ChartLegend::Group> ChartLegend::groupsOf(const ChartModel& chart) {
    std::vector<Group> singles;
    if (chart.form == ChartModel::Form::Stacks && chart.absence.isEmpty()) {
        for (const QString& name : chart.layers) {
            singles.push_back({{name, nullptr, static_cast<int>(singles.size())}});
        }
        return singles;
    }
    // A label is "device · variant", unless it is the user's own.
    const QString separator = " · ";
    std::vector<Group> devices;
    std::vector<Group> others;
    std::map<QString, std::size_t> places;
    for (const ChartSeries& series : chart.series) {
        singles.push_back({{series.label, &series}});
        if (!series.label.contains(separator)) {
            others.push_back(singles.back());
            continue;
        }
        const auto [place, isNew] = places.try_emplace(series.label.section(separator, 0, 0), devices.size());
        if (isNew) {
            devices.push_back({{place->first}});
        }
        devices[place->second].push_back({series.label.section(separator, 1), &series});
    }
    devices.insert(devices.end(), others.begin(), others.end());
    return devices.size() < singles.size() ? devices : singles;
}

QFont ChartLegend::fontOf(const Entry& entry) const {
    QFont font = style_.font(fontPixels_, !entry.hasSample());
    font.setStrikeOut(entry.series != nullptr && entry.series->isHidden);
    return font;
}

double ChartLegend::widthOf(const Entry& entry) const {
    return std::min(style_.px(entry.hasSample() ? sampleWidth : 0) +
                        QFontMetricsF(fontOf(entry)).horizontalAdvance(entry.text) + 1,
                    room_.width());
}

void ChartLegend::layOut(const std::vector<Group>& groups) {
    const double gap = style_.px(10);
    QRectF box(room_.left(), room_.top(), 0, QFontMetricsF(style_.font(fontPixels_)).height() * 1.3);
    const auto makeRoomFor = [&](double width) {
        if (box.left() > room_.left() && box.left() + width > room_.right()) {
            box.moveTopLeft({room_.left(), box.bottom()});
        }
    };
    entries_.clear();
    for (const Group& group : groups) {
        double whole = -gap;
        for (const Entry& entry : group) {
            whole += widthOf(entry) + gap;
        }
        makeRoomFor(whole);
        for (const Entry& entry : group) {
            box.setWidth(widthOf(entry));
            makeRoomFor(box.width());
            entries_.emplace_back(entry).box = box;
            box.moveLeft(box.right() + gap);
        }
        box.translate(style_.px(group.size() > 1 ? 18 : 6), 0);
    }
}

void ChartLegend::cut() {
    const double foot = std::max(room_.top() + 1.5 * room_.height(), entries_.front().box.bottom());
    const auto isBeyond = [foot](const Entry& entry) { return entry.box.bottom() > foot; };
    const auto count = std::ranges::count_if(
        entries_, [&isBeyond](const Entry& entry) { return isBeyond(entry) && entry.series != nullptr; });
    std::erase_if(entries_, isBeyond);
    if (count > 0) {
        const QRectF last = entries_.back().box;
        entries_.push_back({.text = QString("and %1 more series").arg(count),
                            .box = {room_.left(), last.bottom(), room_.width(), last.height()}});
    }
}

QStringList ChartLegend::texts() const {
    QStringList texts;
    std::ranges::transform(entries_, std::back_inserter(texts), &Entry::text);
    return texts;
}

void ChartLegend::paint(QPainter& painter) const {
    for (const Entry& entry : entries_) {
        const QPointF start(entry.box.left() + style_.px(1), entry.box.center().y());
        if (entry.series != nullptr) {
            painter.setPen(style_.penOf(*entry.series));
            painter.drawLine(start, start + QPointF(style_.px(24), 0));
            style_.paintMarker(painter, start + QPointF(style_.px(12), 0), *entry.series);
        } else if (entry.hasSample()) {
            painter.fillRect(QRectF(start.x(), start.y() - style_.px(6), style_.px(22), style_.px(12)),
                             style_.layerColour(entry.layer));
        }
        const QFont font = fontOf(entry);
        const QRectF box = entry.box.adjusted(style_.px(entry.hasSample() ? sampleWidth : 0), 0, 0, 0);
        painter.setFont(font);
        painter.setPen(font.strikeOut() ? style_.theme.muted : style_.theme.text);
        painter.drawText(box, Qt::AlignVCenter | Qt::TextDontClip | Qt::TextSingleLine,
                         QFontMetricsF(font).elidedText(entry.text, Qt::ElideMiddle, box.width() + 1));
    }
}

const ChartSeries* ChartLegend::seriesAt(QPointF position) const {
    const auto found = std::ranges::find_if(
        entries_, [position](const Entry& entry) { return entry.box.contains(position); });
    return found == entries_.end() ? nullptr : found->series;
}

} // namespace speedlab
