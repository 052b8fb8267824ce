#pragma once

#include "ui/pages/devices/property_model.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QTreeView;

namespace speedlab {

/// Every property of one or several devices, with a search, and with the differences marked.
class PropertyPanel : public QWidget {
public:
    PropertyPanel();

    void setSheets(const std::vector<PropertySheet>& sheets);
    /// Puts the selected rows on the clipboard, or all that are shown.
    void copy();

private:
    void arrange();

    PropertyModel model_;
    QTreeView* view_;
    QCheckBox* differences_;
    QLabel* count_;
};

} // namespace speedlab
