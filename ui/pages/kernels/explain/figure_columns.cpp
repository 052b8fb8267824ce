#include "ui/pages/kernels/explain/figure_columns.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QPainter>

#include <numeric>

namespace speedlab {
namespace {

constexpr int figurePadding = 6;

} // namespace

FigureColumns::FigureColumns(const Counts& counts, const std::string& file) {
    for (const auto& [place, figures] : figuresByLine(counts)) {
        if (place.file == file) {
            lines_[place.line] = figures;
        }
    }
}

std::array<int, lineHeadings.size()> FigureColumns::widths(const QFont& font) const {
    const QFontMetrics metrics(font);
    std::array<int, lineHeadings.size()> all{};
    for (const auto& [line, figures] : lines_) {
        for (std::size_t column = 0; column < figures.size(); ++column) {
            if (const QString text = toQt(figures[column].text); !text.isEmpty()) {
                const int widest = std::max(metrics.horizontalAdvance(text),
                                            metrics.horizontalAdvance(lineHeadings[column]));
                all[column] = std::max(all[column], widest + 2 * figurePadding + 2);
            }
        }
    }
    return all;
}

int FigureColumns::width(const QFont& font) const {
    const auto all = widths(font);
    return std::accumulate(all.begin(), all.end(), 0);
}

void FigureColumns::paintHeadings(QPainter& painter, const QRectF& row) const {
    painter.setPen(Theme::current().muted);
    double left = row.left();
    const auto all = widths(painter.font());
    for (std::size_t column = 0; column < all.size(); left += all[column++]) {
        if (all[column] > 0) {
            painter.drawText(QRectF(left, row.top(), all[column] - figurePadding, row.height()),
                             Qt::AlignRight | Qt::AlignVCenter, lineHeadings[column]);
        }
    }
}

void FigureColumns::paintLine(QPainter& painter, const QRectF& row, int line) const {
    const Theme& theme = Theme::current();
    double left = row.left();
    const auto all = widths(painter.font());
    for (std::size_t column = 0; column < all.size(); left += all[column++]) {
        const LineFigure& figure = lines_.at(line)[column];
        const QRectF cell(left + 2, row.top(), all[column] - 2, row.height());
        if (figure.isPoor) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(theme.warning);
            painter.drawRoundedRect(cell, 4, 4);
        }
        painter.setPen(figure.isPoor ? theme.surface : theme.text);
        painter.drawText(cell.adjusted(0, 0, -figurePadding, 0), Qt::AlignRight | Qt::AlignVCenter,
                         toQt(figure.text));
    }
}

} // namespace speedlab
