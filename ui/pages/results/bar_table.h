#pragma once

#include <QTableWidget>

namespace speedlab {

/// A read-only table whose cells may have a bar behind their text.
class BarTable : public QTableWidget {
public:
    explicit BarTable(const char* name);

    /// Empties it.
    void start(const std::vector<std::string>& headings, std::size_t rows);
    /// A figure is aligned at the right.
    QTableWidgetItem& put(std::size_t row, std::size_t column, const std::string& text,
                          bool isFigure = false);
    /// Its ends are shares of the cell's width.
    static void addBar(QTableWidgetItem& cell, double from, double to, const QColor& colour);
};

} // namespace speedlab
