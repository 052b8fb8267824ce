#pragma once

#include <QStyledItemDelegate>

class QTableView;

namespace speedlab {

/// Draws "device · variant", and leaves the device blank where the row above shows the same.
class SeriesDelegate : public QStyledItemDelegate {
public:
    explicit SeriesDelegate(QTableView& table);

    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override;

private:
    const QTableView& table_;
};

} // namespace speedlab
