#include "ui/charts/chart_frame.h"

#include <QFontMetricsF>
#include <QTextLayout>

#include <algorithm>
#include <span>

namespace speedlab {
namespace {

constexpr double sampleWidth = 32;

/// Wraps at words, and ends the last line with an ellipsis if there is more.
QStringList linesOf(const QString& text, const QFont& font, double width, int most) {
    QStringList lines;
    QTextLayout layout(text, font);
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid() && lines.size() < most;
         line = layout.createLine()) {
        line.setLineWidth(width);
        const QString rest = text.mid(line.textStart(), lines.size() + 1 == most ? -1 : line.textLength());
        lines << QFontMetricsF(font).elidedText(rest.trimmed(), Qt::ElideRight, width + 1);
    }
    layout.endLayout();
    return text.isEmpty() ? QStringList() : lines;
}

} // namespace

ChartFrame::ChartFrame(const ChartModel& chart, const ChartStyle& style, QSize size, bool isExport)
    : chart_(chart), style_(style) {
    const Theme& theme = style_.theme;
    const double edge = style_.px(isExport ? 24 : 4);
    inside_ = QRectF(QPointF(), size).adjusted(edge, edge, -edge, -edge);
    double top = inside_.top();
    top += addText(chart.title, style_.font(isExport ? 22 : 18, true), theme.text, top, 2) + style_.px(2);
    top += addText(chart.subtitle, style_.font(13), theme.muted, top, 2) + style_.px(6);
    top += layOutLegend(top, 0.24 * size.height()) + style_.px(6);

    const std::size_t firstNote = texts_.size();
    double notesHeight = 0;
    for (const QString& note : chart.notes + QStringList(isExport ? chart.provenance : "")) {
        notesHeight += addText(note, style_.font(12), theme.muted, notesHeight,
                               isExport                 ? 3
                               : chart.notes.size() > 2 ? 1
                                                        : 2);
    }
    for (Text& note : std::span(texts_).subspan(firstNote)) {
        note.box.translate(0, inside_.bottom() - notesHeight);
    }
    margins_ =
        QMarginsF(edge, top, edge, edge + notesHeight + (notesHeight > 0 ? style_.px(6) : 0)).toMargins();

    if (!chart.absence.isEmpty()) {
        const QFont font = style_.font(15);
        double middle = (top + inside_.bottom() - notesHeight) / 2 - style_.px(24);
        for (const QString& line :
             linesOf(chart.absence, font, std::min(inside_.width(), style_.px(520)), 6)) {
            const double width = QFontMetricsF(font).horizontalAdvance(line);
            texts_.push_back(
                {line, font, theme.muted, {inside_.center().x() - width / 2, middle, width, style_.px(23)}});
            middle += style_.px(23);
        }
    }
}

double ChartFrame::addText(const QString& text, const QFont& font, const QColor& colour, double top,
                           int mostLines) {
    const double lineHeight = QFontMetricsF(font).height() * 1.08;
    double height = 0;
    for (const QString& line : linesOf(text, font, inside_.width(), mostLines)) {
        texts_.push_back({line, font, colour, {inside_.left(), top + height, inside_.width(), lineHeight}});
        height += lineHeight;
    }
    return height;
}

double ChartFrame::layOutLegend(double top, double mostHeight) {
    // Many series get smaller type, so that the data keeps its room.
    for (int pixels = 14;; --pixels) {
        legendFont_ = style_.font(pixels);
        const QFontMetricsF metrics(legendFont_);
        QRectF entry(inside_.left(), top, 0, metrics.height() * 1.3);
        legend_.clear();
        for (const ChartSeries& series : chart_.series) {
            entry.setWidth(std::min(style_.px(sampleWidth) + metrics.horizontalAdvance(series.label) + 1,
                                    inside_.width()));
            if (entry.right() > inside_.right()) {
                entry.moveTopLeft({inside_.left(), entry.bottom()});
            }
            legend_.push_back(entry);
            entry.moveLeft(entry.right() + style_.px(16));
        }
        const double height = legend_.empty() ? 0 : entry.bottom() - top;
        if (height <= mostHeight) {
            return height;
        }
        if (pixels == 9) {
            return cutLegend(top, 1.5 * mostHeight);
        }
    }
}

double ChartFrame::cutLegend(double top, double mostHeight) {
    const double foot = std::max(top + mostHeight, legend_.front().bottom());
    const std::size_t cut =
        std::erase_if(legend_, [foot](const QRectF& entry) { return entry.bottom() > foot; });
    const double bottom = legend_.back().bottom();
    const QString rest = cut == 0 ? "" : QString("and %1 more series").arg(cut);
    return bottom - top + addText(rest, legendFont_, style_.theme.muted, bottom, 1);
}

void ChartFrame::paint(QPainter& painter) const {
    const auto write = [&painter](const Text& text) {
        painter.setFont(text.font);
        painter.setPen(text.colour);
        painter.drawText(text.box, Qt::AlignVCenter | Qt::TextDontClip | Qt::TextSingleLine, text.text);
    };
    std::ranges::for_each(texts_, write);
    for (std::size_t index = 0; index < legend_.size(); ++index) {
        const ChartSeries& series = chart_.series[index];
        const QPointF start(legend_[index].left() + style_.px(1), legend_[index].center().y());
        painter.setPen(style_.penOf(series));
        painter.drawLine(start, start + QPointF(style_.px(24), 0));
        style_.paintMarker(painter, start + QPointF(style_.px(12), 0), series);
        QFont font = legendFont_;
        font.setStrikeOut(series.isHidden);
        const QRectF box = legend_[index].adjusted(style_.px(sampleWidth), 0, 0, 0);
        write({QFontMetricsF(font).elidedText(series.label, Qt::ElideMiddle, box.width() + 1), font,
               series.isHidden ? style_.theme.muted : style_.theme.text, box});
    }
}

const ChartSeries* ChartFrame::seriesAt(QPointF position) const {
    const auto found =
        std::ranges::find_if(legend_, [position](const QRectF& entry) { return entry.contains(position); });
    return found == legend_.end() ? nullptr
                                  : &chart_.series[static_cast<std::size_t>(found - legend_.begin())];
}

} // namespace speedlab
