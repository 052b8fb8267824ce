#include "found/answer_views.h"
#include "ui/answers/answer_panel.h"

namespace speedlab {

QWidget* convolveView(Workbench& workbench, const Task& task, const Point& point) {
    auto* view = new AnswerPanel(workbench, task, point);
    view->setLayout(makeRow(
        {view->makeOriginalPane(), view->makePane("Filtered", "answer", point.answers.front().data, false)}));
    return view;
}

} // namespace speedlab
