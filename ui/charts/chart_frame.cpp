#include "ui/charts/chart_frame.h"

#include <QFontMetricsF>
#include <QTextLayout>

#include <algorithm>
#include <span>

namespace speedlab {
namespace {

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
    : style_(style) {
    const Theme& theme = style_.theme;
    const double edge = style_.px(isExport ? 24 : 4);
    inside_ = QRectF(QPointF(), size).adjusted(edge, edge, -edge, -edge);
    double top = inside_.top();
    top += addText(chart.title, style_.font(isExport ? 22 : 18, true), theme.text, top, 2) + style_.px(2);
    top += addText(chart.subtitle, style_.font(13), theme.muted, top, 2) + style_.px(6);
    legend_.emplace(chart, style, QRectF(inside_.left(), top, inside_.width(), 0.24 * size.height()));
    top += legend_->height() + style_.px(6);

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

void ChartFrame::paint(QPainter& painter) const {
    for (const Text& text : texts_) {
        painter.setFont(text.font);
        painter.setPen(text.colour);
        painter.drawText(text.box, Qt::AlignVCenter | Qt::TextDontClip | Qt::TextSingleLine, text.text);
    }
    legend_->paint(painter);
}

} // namespace speedlab
