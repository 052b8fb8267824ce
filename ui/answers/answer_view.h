#pragma once

#include "ui/workbench.h"

#include <QWidget>

namespace speedlab {

/// A new widget, without a parent, that shows the answers of an ok point. Null if there is nothing to show.
inline QWidget* makeAnswerView(Workbench& /*workbench*/, const Task& /*task*/, const Point& /*point*/) {
    return nullptr;
}

} // namespace speedlab
