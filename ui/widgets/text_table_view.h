#pragma once

#include "report/suite_tables.h"

#include <QWidget>

class QLabel;
class QTableView;
class QTableWidget;

namespace speedlab {

/// Gives a table the window's plain look: read-only, by rows, without a grid, sorted by a click.
void dressTable(QTableView& table);

/// Makes the cells that tell of faults solid red. `cells` holds the table's rows.
void markFaults(QTableWidget& cells, const TextTable& table);

/// A suite's table, with its caption.
class TextTableView : public QWidget {
public:
    TextTableView();

    void setTable(const TextTable& table);

private:
    QTableWidget* cells_;
    QLabel* caption_;
};

} // namespace speedlab
