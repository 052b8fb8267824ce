#pragma once

#include <QStringList>

#include <vector>

class QTableView;

namespace speedlab {

/// The cells' indices in order. Numbers count by their value and unit, so that 900 µs comes before 2 ms.
/// Empty cells come last either way, and so do words among figures.
std::vector<std::size_t> sortedCells(const QStringList& cells, Qt::SortOrder order);

/// A click on a heading sorts, a second reverses, and a third restores the model's order. Only the rows'
/// places on the screen change, so their indices stay valid while the model grows.
void makeSortable(QTableView& table);

} // namespace speedlab
