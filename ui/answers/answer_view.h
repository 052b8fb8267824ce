#pragma once

#include "ui/controllers/workbench.h"

#include <QWidget>

namespace speedlab {

/// A new widget, without a parent, that shows the answers of an ok point. Null if there is nothing to show.
/// Some views do further work on the point's device, but only while they are visible.
QWidget* makeAnswerView(Workbench& workbench, const Task& task, const Point& point);

/// What views/<algorithm>/view.cpp defines, as <algorithm>View().
using AnswerView = QWidget*(Workbench& workbench, const Task& task, const Point& point);

} // namespace speedlab
