#include "ui/pages/kernels/explain/warp_view.h"

#include "ui/widgets/theme.h"

#include <QPainter>

#include <algorithm>
#include <array>

namespace speedlab {
namespace {

QRectF columnOf(const QRectF& area, int index, int count) {
    const double width = area.width() / count;
    return {area.left() + index * width, area.top(), width, area.height()};
}

QColor faded(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

void drawIfItFits(QPainter& painter, const QRectF& box, const QColor& colour, const QString& text) {
    constexpr double smallestScale = 0.65;
    const QFont usual = painter.font();
    const QFontMetricsF metrics(usual);
    const double scale = std::min(
        {1.0, (box.width() - 2) / metrics.horizontalAdvance(text), (box.height() - 3) / metrics.capHeight()});
    if (scale >= smallestScale) {
        QFont fitting = usual;
        fitting.setPointSizeF(usual.pointSizeF() * scale);
        painter.setFont(fitting);
        painter.setPen(colour);
        painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, text);
        painter.setFont(usual);
    }
}

} // namespace

WarpView::WarpView() {
    setObjectName("warp");
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void WarpView::setAccess(MemorySpace space, const WarpAccess& access) {
    space_ = space;
    access_ = access;
    update();
}

QSize WarpView::minimumSizeHint() const {
    return {0, 6 * fontMetrics().height()};
}

void WarpView::paintLanes(QPainter& painter, const QRectF& area) const {
    const Theme& theme = Theme::current();
    for (int index = 0; index < warpSize; ++index) {
        const bool isActive = std::ranges::count(access_.lanes, index, &WarpAccess::Lane::index) != 0;
        const QRectF box = columnOf(area, index, warpSize).adjusted(1.5, 0, -1.5, 0);
        painter.setPen(isActive ? theme.accent : theme.border);
        painter.setBrush(isActive ? theme.accent : Qt::transparent);
        painter.drawRoundedRect(box, 3, 3);
        drawIfItFits(painter, box, isActive ? theme.surface : theme.muted, QString::number(index));
    }
}

std::vector<double> WarpView::paintSectors(QPainter& painter, const QRectF& area) const {
    const Theme& theme = Theme::current();
    const std::vector<std::int64_t> sectors = access_.unitsTouched(sectorBytes);
    // Sectors that are not adjacent stand apart. Four adjacent ones lie exactly under the 32 lanes.
    constexpr double gap = 0.16;
    std::vector<double> starts{0};
    for (std::size_t index = 1; index < sectors.size(); ++index) {
        starts.push_back(starts.back() + 1 + (sectors[index] == sectors[index - 1] + 1 ? 0 : gap));
    }
    const double width = area.width() / std::max(starts.back() + 1, 4.0);
    const double left = area.center().x() - (starts.back() + 1) * width / 2;
    const auto xOf = [&](std::int64_t offset) {
        const std::int64_t sector = unitAt(offset, sectorBytes);
        const double start = starts[std::ranges::lower_bound(sectors, sector) - sectors.begin()];
        return left + width * (start + static_cast<double>(offset - sector * sectorBytes) / sectorBytes);
    };

    const double line = fontMetrics().height();
    const double height = area.height() - line;
    for (const double start : starts) {
        painter.fillRect(QRectF(left + start * width, area.top(), width, height), faded(theme.bad, 55));
    }
    std::vector<double> targets;
    for (const WarpAccess::Lane& lane : access_.lanes) {
        const double from = xOf(lane.offset);
        const double to = xOf(lane.offset + access_.width - 1) + width / sectorBytes;
        const double inset = to - from > 12 ? 1 : 0;
        painter.fillRect(QRectF(from + inset, area.top(), to - from - 2 * inset, height), theme.accent);
        targets.push_back((from + to) / 2);
    }
    painter.setBrush(Qt::NoBrush);
    for (std::size_t index = 0; index < sectors.size(); ++index) {
        const QRectF box(left + starts[index] * width, area.top(), width, height);
        painter.setPen(QPen(theme.text, (width > 12 ? 1.5 : 0.5) * theme.scale));
        painter.drawRect(box);
        drawIfItFits(painter, QRectF(box.left(), box.bottom(), width, line), theme.muted,
                     QString::number(sectors[index]));
    }
    return targets;
}

std::vector<double> WarpView::paintBanks(QPainter& painter, const QRectF& area) const {
    const Theme& theme = Theme::current();
    const double line = fontMetrics().height();
    const QRectF heads(area.topLeft(), QSizeF(area.width(), line + 2));
    const double rowHeight = std::min(line + 4, (area.height() - heads.height()) / access_.bankPasses());
    std::array<int, bankCount> depths{};
    for (const std::int64_t word : access_.unitsTouched(bankBytes)) {
        const int depth = depths[bankOf(word)]++;
        const QRectF head = columnOf(heads, bankOf(word), bankCount);
        const QRectF box(head.left() + 1.5, head.bottom() + depth * rowHeight, head.width() - 3,
                         rowHeight * (rowHeight > 4 ? 0.88 : 1));
        painter.fillRect(box, depth < access_.fewestPasses() ? theme.accent : theme.bad);
        drawIfItFits(painter, box, theme.surface, QString::number(word));
    }
    for (int bank = 0; bank < bankCount; ++bank) {
        const QRectF head = columnOf(heads, bank, bankCount).adjusted(1.5, 0, -1.5, -2);
        painter.fillRect(head, theme.grid);
        drawIfItFits(painter, head, depths[bank] > 0 ? theme.text : theme.muted, QString::number(bank));
    }
    std::vector<double> targets;
    targets.reserve(access_.lanes.size());
    for (const WarpAccess::Lane& lane : access_.lanes) {
        targets.push_back(columnOf(heads, bankOf(unitAt(lane.offset, bankBytes)), bankCount).center().x());
    }
    return targets;
}

void WarpView::paintEvent(QPaintEvent* /*event*/) {
    if (access_.lanes.empty()) {
        return;
    }
    const Theme& theme = Theme::current();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const bool isGlobal = space_ == MemorySpace::Global;
    const double line = fontMetrics().height();
    const double labelWidth = fontMetrics().horizontalAdvance("work-items") + 10;
    const QRectF whole = QRectF(rect()).adjusted(labelWidth, 1, -2, -1);
    const QRectF lanes(whole.topLeft(), QSizeF(whole.width(), 1.4 * line));
    QRectF memory = whole;
    memory.setTop(isGlobal ? whole.bottom() - line - std::min(2.5 * line, whole.height() / 4)
                           : lanes.bottom() + (whole.height() - lanes.height()) / 3);

    paintLanes(painter, lanes);
    const std::vector<double> targets =
        isGlobal ? paintSectors(painter, memory) : paintBanks(painter, memory);
    painter.setPen(QPen(faded(theme.accent, 190), 1.5 * theme.scale));
    for (std::size_t lane = 0; lane < targets.size(); ++lane) {
        painter.drawLine(
            QPointF(columnOf(lanes, access_.lanes[lane].index, warpSize).center().x(), lanes.bottom()),
            QPointF(targets[lane], memory.top()));
    }

    painter.setPen(theme.text);
    painter.drawText(QRectF(0, lanes.top(), labelWidth, lanes.height()), Qt::AlignVCenter, "work-items");
    const QRectF label(0, memory.top(), labelWidth, line + 2);
    painter.drawText(label, Qt::AlignVCenter, isGlobal ? "sectors" : "banks");
    painter.setPen(theme.muted);
    painter.drawText(label.translated(0, label.height()), Qt::AlignVCenter, isGlobal ? "of 32 B" : "words");
}

} // namespace speedlab
