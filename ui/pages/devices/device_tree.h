#pragma once

#include "ui/pages/devices/property_model.h"

#include <QTreeWidget>

namespace speedlab {

/// Each piece of hardware with its devices below it, then the OpenCL platforms, empty ones too. Several can
/// be selected.
class DeviceTree : public QTreeWidget {
public:
    explicit DeviceTree(const Inventory& inventory);

    /// Lists the inventory anew. The selection stays if it can, and else goes to the best device.
    void refill();
    void selectAllDevices();

    /// Of the selected devices and platforms, in the tree's order.
    std::vector<PropertySheet> selectedSheets() const;
    std::vector<Device> selectedDevices() const;

private:
    QTreeWidgetItem* addEntry(QTreeWidgetItem* parent, const std::string& id, const QString& text);
    QStringList selectedIds() const;
    void select(const QStringList& ids);

    const Inventory& inventory_;
};

} // namespace speedlab
