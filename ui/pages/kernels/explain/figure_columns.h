#pragma once

#include "explanation/presentation.h"

#include <QFontMetrics>

class QPainter;

namespace speedlab {

/// The columns of figures that stand to the right of a source, a row for each line that accesses memory.
class FigureColumns {
public:
    FigureColumns() = default;
    /// Of the lines in that file.
    FigureColumns(const Counts& counts, const std::string& file);

    bool isEmpty() const { return lines_.empty(); }
    bool hasLine(int line) const { return lines_.contains(line); }
    int width(const QFont& font) const;

    /// Both use the painter's font.
    void paintHeadings(QPainter& painter, const QRectF& row) const;
    void paintLine(QPainter& painter, const QRectF& row, int line) const;

private:
    /// 0 for a column without any figure.
    std::array<int, lineHeadings.size()> widths(const QFont& font) const;

    std::map<int, LineFigures> lines_;
};

} // namespace speedlab
