#include "ui/answers/answer_view.h"

#include "core/base/text.h"
#include "found/answer_views.h"
#include "ui/answers/answer_panel.h"
#include "ui/answers/curve_view.h"

namespace speedlab {
namespace {

QWidget* makeFigures(const Result& result) {
    QHBoxLayout* row = makeRow({});
    row->setSpacing(28);
    const auto add = [row](const std::string& name, const QString& text) {
        QLabel* figure = makeLabel(text, "title");
        figure->setObjectName(toQt(name));
        figure->setTextInteractionFlags(Qt::TextSelectableByMouse);
        QVBoxLayout* column = makeColumn({makeLabel(toQt(name), "section"), figure});
        column->setSpacing(0);
        row->addLayout(column);
    };
    for (const auto& [name, value] : result.values) {
        const auto* number = std::get_if<double>(&value);
        add(name, number != nullptr ? QString::number(*number, 'g', 9) : toQt(toText(value)));
    }
    row->addStretch(1);
    row->addWidget(
        makeLabel(toQt(fmt::format("✓ Checked: error {}, allowed {}", formatFigure(result.error.value_or(0)),
                                   formatFigure(result.tolerance.value_or(0)))),
                  "good"));
    return makeCard(row);
}

/// The answer as a picture, or as a curve if it is a vector; the residuals; the figures.
QWidget* makePlainView(Workbench& workbench, const Task& task, const Point& point) {
    auto* view = new AnswerPanel(workbench, task, point);
    QHBoxLayout* row = makeRow({});
    if (!point.answers.empty()) {
        const auto& [name, data] = point.answers.front();
        const auto* matrix = std::get_if<Matrix>(&data);
        if (matrix != nullptr && std::min(matrix->rows, matrix->columns) == 1) {
            if (matrix->values.size() > 1) {
                row->addWidget(
                    new CurveView({"The answer, " + toQt(name), "Element", "Value", false}, matrix->values),
                    1);
            }
        } else {
            row->addWidget(view->makePane("The answer, " + toQt(name), "answer", data, false), 1);
        }
    }
    if (!point.result.history.empty()) {
        row->addWidget(makeResiduals(point.result), 1);
    }
    QVBoxLayout* column = makeColumn({makeFigures(point.result)});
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
