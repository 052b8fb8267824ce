#include "ui/answers/views/bright_spots/view.h"

#include "core/base/text.h"
#include "found/answer_views.h"
#include "ui/answers/answer_pictures.h"
#include "ui/answers/heat_scale.h"
#include "ui/answers/views/bright_spots/outline.h"

#include <QSlider>
#include <QSpinBox>

namespace speedlab {
namespace {

constexpr int sliderSteps = 1000;

/// From 0 to 1 for brightness, and wider for a loaded matrix, as far as a sample of it tells.
std::pair<double, double> rangeOf(const Task& task) {
    constexpr std::size_t mostSamples = 50000;
    const double threshold = numberOf(task.settings, "threshold");
    std::pair range{std::min(threshold, 0.0), std::max(threshold, 1.0)};
    const auto widen = [&range](const auto& data) {
        if constexpr (requires { data.values; }) {
            for (std::size_t index = 0; index < data.values.size();
                 index += (data.values.size() / mostSamples) | 1) {
                range = {std::min(range.first, data.values.at(index)),
                         std::max(range.second, data.values.at(index))};
            }
        }
    };
    for (const Input& input : task.inputs) {
        std::visit(widen, input.data);
    }
    return range;
}

} // namespace

SpotsView::SpotsView(Workbench& workbench, const Task& task, const Point& point)
    : AnswerPanel(workbench, task, point), range_(rangeOf(task)),
      threshold_(numberOf(task.settings, "threshold")), pane_(new PicturePane("Bright spots", "spots")),
      slider_(new QSlider(Qt::Horizontal)), reading_(makeLabel(toQt(formatFigure(threshold_)))),
      side_(new QSpinBox), searching_(workbench.runner()), drawing_(workbench) {
    slider_->setObjectName("threshold");
    slider_->setAccessibleName("Threshold");
    slider_->setRange(0, sliderSteps);
    slider_->setSingleStep(sliderSteps / 100);
    slider_->setPageStep(sliderSteps / 10);
    slider_->setValue(qRound(sliderSteps * (threshold_ - range_.first) / (range_.second - range_.first)));
    slider_->setMinimumHeight(24);
    reading_->setMinimumWidth(fontMetrics().horizontalAdvance("0.000000"));
    side_->setObjectName("windowSide");
    side_->setAccessibleName("The window's side, k");
    side_->setRange(1, static_cast<int>(std::min(task.size[0], task.size[1])));
    side_->setValue(static_cast<int>(integerOf(task.settings, "k")));
    QVBoxLayout* column = makeColumn({pane_});
    column->setStretch(0, 1);
    auto* controls = new QWidget;
    controls->setLayout(
        makeRow({makeLabel("Threshold"), slider_, reading_, makeLabel("Window side"), side_}));
    column->addWidget(controls);
    if (task.inputs.empty()) {
        controls->hide();
        column->addWidget(makeParagraph(
            "Generated data is made to suit the threshold. Open an image to move it.", "muted"));
    }
    setLayout(column);
    auto* scale = new HeatScale(*pane_);
    const auto range = std::make_shared<std::optional<ValueRange>>(point.inputRange);
    workbench.inBackground(
        this,
        [range, inputs = task.inputs] {
            if (!inputs.empty()) {
                *range = shownRangeOf(inputs.front().data, false);
            }
        },
        [range, scale] { scale->setRange(*range); });
    showSpots(task, point);

    connect(slider_, &QSlider::valueChanged, this, [this](int step) {
        threshold_ = std::lerp(range_.first, range_.second, static_cast<double>(step) / sliderSteps);
        reading_->setText(toQt(formatFigure(threshold_)));
        search();
    });
    connect(side_, &QSpinBox::valueChanged, this, &SpotsView::search);
    connect(&searching_, &LiveJob::finished, this,
            [this](const Plan& plan, const Point& found) { showSpots(plan.cases.front().task, found); });
}

void SpotsView::search() {
    Setup setup = sameSetup();
    setup.settings["threshold"] = toText(threshold_);
    setup.settings["k"] = std::to_string(side_->value());
    if (const std::optional<Plan> plan = planOf(setup, *pane_)) {
        searching_.request(*plan);
    }
}

void SpotsView::showSpots(const Task& searched, const Point& found) {
    if (!accept(found, *pane_)) {
        return;
    }
    const auto k = static_cast<std::size_t>(integerOf(searched.settings, "k"));
    const Data& corners = found.answers.front().data;
    const Data subject = original().value_or(corners);
    const std::int64_t count = integerOf(found.result.values, "count");
    const QString detail = toQt(fmt::format(
        "{0} {1} of {2} × {2} at or above {3}, found in {4} on {5}", count, count == 1 ? "window" : "windows",
        k, formatFigure(numberOf(searched.settings, "threshold")),
        formatSeconds(*found.result.computeSeconds), deviceLabelOf(found.result)));
    drawing_.request([=] { return outlined(shownAs(subject, false), corners, k); },
                     [this, detail](const Image& picture) {
                         pane_->view->setPicture(picture);
                         pane_->detail->setText(detail);
                     });
}

QWidget* brightSpotsView(Workbench& workbench, const Task& task, const Point& point) {
    return new SpotsView(workbench, task, point);
}

} // namespace speedlab
