#include "ui/answers/views/svd/view.h"

#include "core/base/text.h"
#include "found/answer_views.h"
#include "ui/answers/answer_pictures.h"
#include "ui/answers/curve_view.h"
#include "ui/answers/heat_scale.h"
#include "ui/answers/number_table.h"

#include <QSlider>

namespace speedlab {
namespace {

/// ‖A − Aₖ‖ / ‖A‖ in the Frobenius norm, which is √(Σ σ² beyond k / Σ σ²).
double errorAt(const Numbers& sigma, std::size_t rank) {
    double all = 0;
    double beyond = 0;
    for (std::size_t index = 0; index < sigma.size() && sigma.at(0) > 0; ++index) {
        const double square = std::pow(sigma.at(index) / sigma.at(0), 2);
        all += square;
        beyond += index >= rank ? square : 0;
    }
    return all > 0 ? std::sqrt(beyond / all) : 0;
}

} // namespace

LowRankView::LowRankView(Workbench& workbench, const Task& task, const Point& point)
    : AnswerPanel(workbench, task, point), values_(std::get<Matrix>(point.answers.front().data)),
      curve_(new CurveView({"Singular values", "Place", "σ", true}, values_.values)),
      rebuilt_(new PicturePane("Rebuilt", "rebuilt")), scale_(new HeatScale(*rebuilt_)),
      slider_(new QSlider(Qt::Horizontal)), storage_(new ElidedLabel), factoring_(workbench.runner()),
      slicing_(workbench), multiplying_(workbench.runner()), drawing_(workbench) {
    if (point.answers.size() > 1) {
        factored_ = point;
    }
    const auto count = static_cast<int>(values_.values.size());
    slider_->setObjectName("rank");
    slider_->setAccessibleName("Triplets kept, k");
    slider_->setRange(1, count);
    slider_->setValue(count / 16);
    slider_->setMinimumHeight(24);
    storage_->setObjectName("storage");

    PicturePane* original = makeOriginalPane();
    QHBoxLayout* row = makeRow({});
    for (QWidget* part : std::initializer_list<QWidget*>{curve_, original, rebuilt_}) {
        row->addWidget(part, 4);
    }
    row->insertWidget(1, makeNumberTable(values_, {"σ"}), 3);
    QVBoxLayout* column = makeColumn({storage_});
    column->insertLayout(0, row, 1);
    column->insertLayout(1, makeRow({makeLabel("Triplets kept"), slider_}));
    setLayout(column);
    describe();

    for (const auto& [from, to] :
         {std::pair{original->view, rebuilt_->view}, {rebuilt_->view, original->view}}) {
        connect(from, &PictureView::gazeChanged, to,
                [leader = from, other = to] { other->setGaze(leader->gaze()); });
    }
    connect(slider_, &QSlider::valueChanged, this, [this] {
        describe();
        rebuild();
    });
    connect(&factoring_, &LiveJob::finished, this, [this](const Plan&, const Point& found) {
        if (accept(found, *rebuilt_)) {
            factored_ = found;
            rebuild();
        }
    });
    connect(&multiplying_, &LiveJob::finished, this, &LowRankView::showProduct);
}

void LowRankView::showEvent(QShowEvent* /*event*/) {
    if (factored_) {
        rebuild();
        return;
    }
    Setup setup = sameSetup();
    setup.settings["vectors"] = "yes";
    rebuilt_->view->setPlaceholder("Finding the singular vectors on " + toQt(deviceLabelOf(point().result)) +
                                   "…");
    if (const std::optional<Plan> plan = planOf(setup, *rebuilt_)) {
        factoring_.request(*plan);
    }
}

void LowRankView::hideEvent(QHideEvent* /*event*/) {
    factoring_.cancel();
}

std::size_t LowRankView::rank() const {
    return static_cast<std::size_t>(slider_->value());
}

void LowRankView::describe() {
    const std::uint64_t whole = task().size[0] * task().size[1];
    const std::uint64_t kept = rank() * (task().size[0] + task().size[1] + 1);
    const double saved = 100 * (1 - static_cast<double>(kept) / static_cast<double>(whole));
    storage_->setText(toQt(fmt::format("k = {} of {}: {} numbers in place of {}, {}. The error is {}%.",
                                       rank(), values_.values.size(), kept, whole,
                                       saved > 0 ? formatFigure(saved) + "% saved" : "so nothing is saved",
                                       formatFigure(100 * errorAt(values_.values, rank())))));
    curve_->mark(static_cast<double>(rank()), QString("k = %1").arg(rank()));
}

void LowRankView::rebuild() {
    if (!factored_) {
        return;
    }
    const auto slice = [factored = *factored_, k = rank()] {
        const auto [left, right] =
            leadingFactors(answerNamed(factored, "u"), std::get<Matrix>(factored.answers.front().data),
                           answerNamed(factored, "v"), k);
        return std::vector<Input>{{"U S", "", shareable(left)}, {"V transposed", "", shareable(right)}};
    };
    slicing_.request(slice, [this](const std::vector<Input>& operands) {
        Setup setup{"gemm", {point().result.device}, "", operands};
        setup.precision = task().precision;
        setup.timing = Timing::Once;
        if (const std::optional<Plan> plan = planOf(setup, *rebuilt_); plan && isVisible()) {
            multiplying_.request(*plan);
        }
    });
}

void LowRankView::showProduct(const Plan& plan, const Point& product) {
    if (!accept(product, *rebuilt_)) {
        return;
    }
    const QString detail =
        toQt(fmt::format("k = {}, in {} on {}", shapeOf(plan.cases.front().task.inputs.front().data).columns,
                         formatSeconds(*product.result.computeSeconds), deviceLabelOf(product.result)));
    drawing_.request(
        [data = product.answers.front().data, grey = isPicture()] {
            return std::pair(shownAs(data, grey), shownRangeOf(data, grey));
        },
        [this, detail](const std::pair<Image, std::optional<ValueRange>>& shown) {
            rebuilt_->view->setPicture(shown.first);
            scale_->setRange(shown.second);
            rebuilt_->detail->setText(detail);
        });
}

QWidget* svdView(Workbench& workbench, const Task& task, const Point& point) {
    return new LowRankView(workbench, task, point);
}

} // namespace speedlab
