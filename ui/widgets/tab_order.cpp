#include "ui/widgets/tab_order.h"

#include "core/base/lists.h"

#include <QLayout>
#include <QWidget>

#include <algorithm>

namespace speedlab {
namespace {

void listWidgets(const QLayout& layout, QWidgetList& widgets) {
    for (int index = 0; index < layout.count(); ++index) {
        QLayoutItem* item = layout.itemAt(index);
        if (item->widget() != nullptr) {
            widgets << item->widget();
        } else if (item->layout() != nullptr) {
            listWidgets(*item->layout(), widgets);
        }
    }
}

void listStops(QWidget& widget, QWidgetList& stops) {
    if (widget.isHidden()) {
        return;
    }
    if ((widget.focusPolicy() & Qt::TabFocus) != 0 && widget.focusProxy() == nullptr) {
        stops << &widget;
        return;
    }
    QWidgetList children;
    if (widget.layout() != nullptr) {
        listWidgets(*widget.layout(), children);
    } else {
        children = widget.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
        sortBy(children, [](const QWidget* child) { return std::pair(child->y(), child->x()); });
    }
    for (QWidget* child : children) {
        if (!child->isWindow()) {
            listStops(*child, stops);
        }
    }
}

} // namespace

void orderTabsByLayout(QWidget& root) {
    QWidgetList stops;
    listStops(root, stops);
    for (qsizetype index = 1; index < stops.size(); ++index) {
        QWidget::setTabOrder(stops[index - 1], stops[index]);
    }
}

} // namespace speedlab
