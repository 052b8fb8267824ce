#include "ui/answers/answer_panel.h"

#include "core/base/errors.h"
#include "ui/answers/answer_pictures.h"
#include "ui/controllers/live_job.h"

namespace speedlab {
namespace {

void showTrouble(PicturePane& pane, const std::string& text) {
    pane.view->setPicture({});
    pane.view->setPlaceholder(toQt(text));
    pane.detail->clear();
}

} // namespace

const Matrix& answerNamed(const Point& point, const std::string& name) {
    const auto answer = std::ranges::find(point.answers, name, &Answer::name);
    if (answer == point.answers.end()) {
        throw Error("the answer has no part named {}", name);
    }
    return std::get<Matrix>(answer->data);
}

AnswerPanel::AnswerPanel(Workbench& workbench, Task task, Point point)
    : workbench_(workbench), task_(std::move(task)), point_(std::move(point)) {}

bool AnswerPanel::isPicture() const {
    return !task_.inputs.empty() && std::holds_alternative<Image>(task_.inputs.front().data);
}

std::optional<Data> AnswerPanel::original() const {
    return task_.inputs.empty() ? std::optional<Data>(point_.inputPicture) : task_.inputs.front().data;
}

PicturePane* AnswerPanel::makePane(const QString& title, const char* name, const Data& data,
                                   bool isBrightness) {
    auto* pane = new PicturePane(title, name);
    pane->detail->setText(toQt(shapeText(data)).replace("x", " × "));
    const auto picture = std::make_shared<Image>();
    workbench_.inBackground(
        pane, [picture, data, isBrightness] { *picture = shownAs(data, isBrightness); },
        [picture, pane] { pane->view->setPicture(*picture); });
    return pane;
}

PicturePane* AnswerPanel::makeOriginalPane() {
    const std::optional<Data> data = original();
    PicturePane* pane =
        data ? makePane("Original", "original", *data, isPicture()) : new PicturePane("Original", "original");
    pane->detail->setText(task_.inputs.empty() ? "generated" : toQt(task_.inputs.front().name));
    return pane;
}

Setup AnswerPanel::sameSetup() const {
    Setup setup{task_.algorithm,
                {point_.result.device},
                task_.inputs.empty() ? toText(task_.size) : "",
                task_.inputs};
    setup.precision = task_.precision;
    setup.seed = task_.seed;
    setup.timing = Timing::Once;
    for (const auto& [name, value] : task_.settings) {
        setup.settings[name] = toText(value);
    }
    return setup;
}

std::optional<Plan> AnswerPanel::planOf(const Setup& setup, PicturePane& pane) const {
    try {
        return makePlan(setup, workbench_.runner().inventory());
    } catch (const InputError& error) {
        showTrouble(pane, error.what());
        return std::nullopt;
    }
}

bool AnswerPanel::accept(const Point& point, PicturePane& pane) {
    if (!point.result.isOk()) {
        showTrouble(pane, troubleOf(point.result));
    }
    return point.result.isOk();
}

} // namespace speedlab
