#include "ui/pages/compare/point_views.h"

#include "io/data_files.h"
#include "report/comparison.h"
#include "ui/answers/answer_view.h"
#include "ui/answers/heat_scale.h"
#include "ui/pages/common/entries_view.h"
#include "ui/widgets/picture_pane.h"

#include <QMenu>
#include <fmt/format.h>

#include <utility>

namespace speedlab {

InputView::InputView()
    : pane_(new PicturePane("Input", "inputPicture")), entries_(new EntriesView),
      scale_(new HeatScale(*pane_)) {
    pane_->view->setPlaceholder("The input appears here once a point has run.");
    QHBoxLayout* row = makeRow({});
    row->addWidget(pane_, 1);
    row->addWidget(entries_, 1);
    setLayout(row);
}

void InputView::setPoint(const LiveRun* run, const Result* row) {
    const Image* picture = run != nullptr && row != nullptr ? run->pictureOf(*row) : nullptr;
    pane_->view->setPicture(picture == nullptr ? Image() : *picture);
    scale_->setRange(picture == nullptr ? std::nullopt : run->rangeOf(*row));
    pane_->detail->setText(picture == nullptr
                               ? QString()
                               : toQt((row->input.empty() ? "generated" : row->input) + ", size " +
                                      row->size + ". Select a row of the table for another case."));
    const std::optional<Plan> plan = picture == nullptr ? std::nullopt : run->answerPlanOf(*row);
    entries_->setTask(plan ? &plan->cases.front().task : nullptr);
}

AnswerPane::AnswerPane(Workbench& workbench)
    : workbench_(workbench), words_(makeParagraph({}, "muted")),
      save_(makeButton("Save the answer", "saveAnswer", {}, "menu")) {
    words_->setObjectName("answerWords");
    save_->setMenu(new QMenu(save_));
    QHBoxLayout* top = makeRow({words_, save_});
    top->setStretch(0, 1);
    QVBoxLayout* column = makeColumn({});
    column->addLayout(top);
    column->addStretch(0);
    setLayout(column);
    connect(&workbench.runner(), &Runner::pointFinished, this, [this](int ticket, const Point& point) {
        if (ticket == ticket_) {
            present(point);
        }
    });
}

void AnswerPane::setPoint(const LiveRun* run, const Result* row) {
    const bool isReady = run != nullptr && !run->isRunning() && row != nullptr && row->isOk();
    if (isReady && row_ && row_->sampleSeconds == row->sampleSeconds &&
        row_->computeSeconds == row->computeSeconds) {
        return;
    }
    stop();
    ticket_ = 0;
    row_ = isReady ? std::optional(*row) : std::nullopt;
    plan_ = isReady ? run->answerPlanOf(*row) : std::nullopt;
    setContent(nullptr, run != nullptr && run->isRunning()
                            ? "The answer can be shown when the run has ended."
                            : "Run, and select a row of the table that is ok, to see its answer.");
    if (isVisible()) {
        fetch();
    }
}

void AnswerPane::stop() {
    workbench_.runner().stop(ticket_);
}

void AnswerPane::showEvent(QShowEvent* /*event*/) {
    fetch();
}

void AnswerPane::fetch() {
    if (plan_ && ticket_ == 0) {
        ticket_ = workbench_.runner().submit(*plan_);
        setContent(nullptr, "Computing the answer…");
    }
}

void AnswerPane::present(const Point& point) {
    const Result& row = point.result;
    if (!row.isOk()) {
        ticket_ = 0;
        setContent(nullptr, toQt("No answer, " + toText(row.status) + ": " + row.message));
        return;
    }
    setContent(
        makeAnswerView(workbench_, plan_->cases.front().task, point),
        toQt(fmt::format("From {} · {}, for {}{}. Select a row of the table for another.", deviceLabelOf(row),
                         row.variant, row.input.empty() ? "size " : "", caseNameOf(row))));
    for (const Answer& answer : point.answers) {
        const QString name = toQt(answer.name);
        save_->menu()->addAction(
            name + " (" + toQt(shapeText(answer.data)) + ")…", this, [this, name, data = answer.data] {
                const QString matrices = "Matrix Market (*.mtx);;Table (*.csv);;NumPy (*.npy)";
                const QString pictures = "PNG (*.png);;BMP (*.bmp)";
                const bool isPicture = std::holds_alternative<Image>(data);
                workbench_.saveAs("Save the answer",
                                  isPicture ? pictures + ";;" + matrices : matrices + ";;" + pictures,
                                  name + (isPicture ? ".png" : ".mtx"),
                                  [data](const std::string& path) { saveFile(path, data); });
            });
    }
    save_->setVisible(!point.answers.empty());
}

void AnswerPane::setContent(QWidget* view, const QString& words) {
    delete std::exchange(content_, view);
    if (view != nullptr) {
        static_cast<QVBoxLayout*>(layout())->insertWidget(1, view, 1);
    }
    words_->setText(words);
    save_->menu()->clear();
    save_->hide();
}

} // namespace speedlab
