#include "ui/answers/answer_view.h"

#include "core/text.h"
#include "ui/answers/curve_view.h"
#include "ui/answers/low_rank_view.h"
#include "ui/answers/spots_view.h"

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

CurveView* makeResiduals(const Result& result) {
    return new CurveView({"Convergence", "Step", "Residual", true, firstStepOf(result)}, result.history);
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

QWidget* makeFactorsView(Workbench& workbench, const Task& task, const Point& point) {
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
    grid->setRowStretch(0, 2);
    grid->setRowStretch(1, 1);
    return view;
}

template <typename View>
QWidget* make(Workbench& workbench, const Task& task, const Point& point) {
    return new View(workbench, task, point);
}

} // namespace

QWidget* makeAnswerView(Workbench& workbench, const Task& task, const Point& point) {
    // An algorithm that is not here gets the plain view.
    static const std::map<std::string, decltype(&makePlainView)> views{
        {"svd", make<LowRankView>}, {"nmf", makeFactorsView}, {"bright-spots", make<SpotsView>}};

    if (!point.result.isOk() || (point.answers.empty() && point.result.values.empty())) {
        return nullptr;
    }
    const auto special = views.find(task.algorithm);
    return (special != views.end() && !point.answers.empty() ? special->second : makePlainView)(workbench,
                                                                                                task, point);
}

} // namespace speedlab
