#pragma once

#include "core/device.h"

#include <QSortFilterProxyModel>
#include <QStandardItemModel>

namespace speedlab {

/// A device's or a platform's properties, under its name.
struct PropertySheet {
    QString title;
    std::vector<Property> properties;
};

/// With its identity first, in the same words for every backend.
PropertySheet sheetOf(const Device& device);
PropertySheet sheetOf(const Platform& platform);

/// Groups of properties, with a column of values for each sheet, narrowed by a search.
class PropertyModel : public QSortFilterProxyModel {
    Q_OBJECT

public:
    /// True for a row whose values are not all alike.
    static constexpr int differsRole = Qt::UserRole;
    /// The specification's name.
    static constexpr int nameRole = Qt::UserRole + 1;

    explicit PropertyModel(QObject* parent = nullptr);

    void setSheets(const std::vector<PropertySheet>& sheets);
    /// Keeps the rows that have all the words, in their group, label, name or values.
    void setSearch(const QString& words);
    void setDifferencesOnly(bool only);

    /// The rows that are shown, or only those given, with tabs between the columns.
    QString toText(const QModelIndexList& only = {}) const;

protected:
    bool filterAcceptsRow(int row, const QModelIndex& group) const override;

private:
    QStandardItemModel table_;
    QStringList words_;
    bool differencesOnly_ = false;
};

} // namespace speedlab
