#include "found/answer_views.h"
#include "ui/answers/answer_panel.h"
#include "ui/answers/curve_view.h"

#include <QGridLayout>

namespace speedlab {

QWidget* nmfView(Workbench& workbench, const Task& task, const Point& point) {
    auto* view = new AnswerPanel(workbench, task, point);
    auto* grid = new QGridLayout(view);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(10);
    grid->addWidget(view->makeOriginalPane(), 0, 0);
    grid->addWidget(view->makePane("W H", "product", point.answers.front().data, view->isPicture()), 0, 1);
    grid->addWidget(view->makePane("W", "w", answerNamed(point, "w"), false), 0, 2, 2, 1);
    grid->addWidget(view->makePane("H", "h", answerNamed(point, "h"), false), 1, 0, 1, 2);
    grid->addWidget(makeResiduals(point.result), 0, 3, 2, 1);
    for (const auto& [column, stretch] : {std::pair{0, 7}, {1, 7}, {2, 3}, {3, 6}}) {
        grid->setColumnStretch(column, stretch);
    }
    grid->addWidget(view->makeFigures(), 2, 0, 1, 4);
    grid->setRowStretch(0, 3);
    grid->setRowStretch(1, 2);
    return view;
}

} // namespace speedlab
