#include "ui/pages/devices/device_tree.h"

#include "ui/widgets/controls.h"

namespace speedlab {
namespace {

constexpr int idRole = Qt::UserRole;

} // namespace

DeviceTree::DeviceTree(const Inventory& inventory) : inventory_(inventory) {
    setObjectName("deviceTree");
    setAccessibleName("Platforms and devices");
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setItemsExpandable(false);
    setIndentation(12);
    setStyleSheet("QTreeView { outline: none; } QTreeView::item { border: none; padding: 5px 8px; }");
    setSelectionMode(ExtendedSelection);
    addEntry(invisibleRootItem(), {}, "Looking for devices…")->setDisabled(true);
}

QTreeWidgetItem* DeviceTree::addEntry(QTreeWidgetItem* parent, const std::string& id, const QString& text) {
    auto* item = new QTreeWidgetItem(parent, {text});
    item->setData(0, idRole, toQt(id));
    item->setToolTip(0, plainTip(text));
    return item;
}

void DeviceTree::refill() {
    QStringList chosen = selectedIds();
    clear();
    QFont bold;
    bold.setBold(true);
    for (const HardwareGroup& group : groupedByHardware(inventory_.devices)) {
        const std::string& type = group.devices.front().type;
        QTreeWidgetItem* heading =
            addEntry(invisibleRootItem(), {},
                     toQt(group.name) + " · " + (type == "accelerator" ? toQt(type) : toQt(type).toUpper()));
        heading->setFlags(Qt::ItemIsEnabled);
        heading->setFont(0, bold);
        for (const Device& device : group.devices) {
            addEntry(heading, device.id, toQt(labelWithinGroup(device) + " · " + device.id))
                ->setToolTip(0, plainTip(toQt(device.label + "\n" + device.driver)));
        }
    }
    if (!inventory_.platforms.empty()) {
        QTreeWidgetItem* heading = addEntry(invisibleRootItem(), {}, "OpenCL platforms");
        heading->setFlags(Qt::ItemIsEnabled);
        heading->setFont(0, bold);
        for (const Platform& platform : inventory_.platforms) {
            const bool isEmpty = inventory_.findDevice(platform.id + ".0") == nullptr;
            addEntry(heading, platform.id, toQt(platform.name + (isEmpty ? " · no devices" : "")));
        }
    }
    expandAll();

    chosen.removeIf([this](const QString& id) { return inventory_.findDevice(id.toStdString()) == nullptr; });
    const Device* best = inventory_.bestKernelDevice();
    select(chosen.empty() ? QStringList{best != nullptr ? toQt(best->id) : "host"} : chosen);
}

void DeviceTree::selectAllDevices() {
    QStringList ids;
    for (const Device& device : inventory_.devices) {
        ids << toQt(device.id);
    }
    select(ids);
}

void DeviceTree::select(const QStringList& ids) {
    QItemSelection selection;
    for (QTreeWidgetItemIterator item(this); *item != nullptr; ++item) {
        if (ids.contains((*item)->data(0, idRole).toString())) {
            const QModelIndex index = indexFromItem(*item);
            selection.select(index, index);
            selectionModel()->setCurrentIndex(index, QItemSelectionModel::NoUpdate);
        }
    }
    selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
}

QStringList DeviceTree::selectedIds() const {
    QStringList ids;
    for (const QTreeWidgetItem* item : selectedItems()) {
        ids << item->data(0, idRole).toString();
    }
    return ids;
}

std::vector<Device> DeviceTree::selectedDevices() const {
    std::vector<Device> devices = inListOrder(inventory_.devices);
    std::erase_if(devices,
                  [ids = selectedIds()](const Device& device) { return !ids.contains(toQt(device.id)); });
    return devices;
}

std::vector<PropertySheet> DeviceTree::selectedSheets() const {
    std::vector<PropertySheet> sheets;
    for (const Device& device : selectedDevices()) {
        sheets.push_back(sheetOf(device));
    }
    for (const Platform& platform : inventory_.platforms) {
        if (selectedIds().contains(toQt(platform.id))) {
            sheets.push_back(sheetOf(platform));
        }
    }
    return sheets;
}

} // namespace speedlab
