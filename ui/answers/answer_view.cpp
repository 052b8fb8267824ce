#include "ui/answers/answer_view.h"

#include "found/answer_views.h"
#include "ui/answers/answer_panel.h"
#include "ui/answers/curve_view.h"
#include "ui/answers/number_table.h"

namespace speedlab {
namespace {

/// The answer as a picture, or as a curve if it is a vector; its numbers; the residuals; the figures.
QWidget* makePlainView(Workbench& workbench, const Task& task, const Point& point) {
    auto* view = new AnswerPanel(workbench, task, point);
    QHBoxLayout* row = makeRow({});
    if (!point.answers.empty()) {
        const auto& [name, data] = point.answers.front();
        const auto* matrix = std::get_if<Matrix>(&data);
        const bool isVector = matrix != nullptr && std::min(matrix->rows, matrix->columns) == 1;
        if (isVector) {
            if (matrix->values.size() > 1) {
                row->addWidget(
                    new CurveView({"The answer, " + toQt(name), "Element", "Value", false}, matrix->values),
                    3);
            }
        } else {
            row->addWidget(view->makePane("The answer, " + toQt(name), "answer", data, false), 3);
        }
        // A single number is mostly among the figures.
        if (matrix != nullptr && (matrix->values.size() > 1 || point.result.values.empty())) {
            row->addWidget(makeNumberTable(*matrix, isVector ? QStringList(toQt(name)) : QStringList()),
                           isVector ? 2 : 3);
        }
    }
    if (!point.result.history.empty()) {
        row->addWidget(makeResiduals(point.result), 3);
    }
    QVBoxLayout* column = makeColumn({view->makeFigures()});
    column->addLayout(row, 1);
    column->addStretch(row->count() == 0 ? 1 : 0);
    view->setLayout(column);
    return view;
}

} // namespace

QWidget* makeAnswerView(Workbench& workbench, const Task& task, const Point& point) {
    // An algorithm without a view of its own gets the plain one.
    static const std::map<std::string, AnswerView*> views = foundAnswerViews();
    if (!point.result.isOk() || (point.answers.empty() && point.result.values.empty())) {
        return nullptr;
    }
    const auto special = views.find(task.algorithm);
    return (special != views.end() && !point.answers.empty() ? special->second : makePlainView)(workbench,
                                                                                                task, point);
}

} // namespace speedlab
