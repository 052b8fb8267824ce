#include "ui/pages/image/operations/convolution_controls.h"

#include "core/base/errors.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/series_picker.h"

#include <QCheckBox>
#include <QFontDatabase>
#include <QPlainTextEdit>
#include <QSpinBox>

namespace speedlab {
namespace {

/// Tall enough for a 5 x 5 mask at any size of type.
class WeightsEdit : public QPlainTextEdit {
public:
    QSize minimumSizeHint() const override { return {200, 5 * fontMetrics().lineSpacing() + 18}; }
    QSize sizeHint() const override { return minimumSizeHint(); }
};

} // namespace

ConvolutionControls::ConvolutionControls()
    : OperationControls(
          {.algorithm = "convolve", .verb = "Convolve", .participle = "filtered", .slid = "radius"}),
      mask_(makeSetting("mask")), radius_(new QSpinBox), radiusRow_(new QWidget), weights_(new WeightsEdit),
      divides_(new QCheckBox("Divide the weights by their sum")), summary_(makeParagraph()) {
    mask_->addItem("typed");
    mask_->setToolTip("The weights that are laid over each pixel");
    setLayout(makeRow({makeField("Mask", mask_)}));
    buildMaskRow();
    showChoice();

    connect(slider, &QSlider::valueChanged, radius_, &QSpinBox::setValue);
    connect(radius_, &QSpinBox::valueChanged, this, [this](int radius) {
        slider->setValue(radius);
        showChoice();
    });
    connect(mask_, &QComboBox::currentIndexChanged, this, &ConvolutionControls::showChoice);
    connect(weights_, &QPlainTextEdit::textChanged, this, &ConvolutionControls::readWeights);
    connect(divides_, &QCheckBox::toggled, this, &ConvolutionControls::readWeights);
}

void ConvolutionControls::buildMaskRow() {
    slider->setAccessibleName("Radius");
    slider->setRange(1, FilterMask::largestRadius);
    slider->setPageStep(2);
    slider->setValue(2);
    radius_->setObjectName("radius");
    radius_->setAccessibleName("Radius in pixels");
    radius_->setRange(slider->minimum(), slider->maximum());
    radius_->setValue(slider->value());
    divides_->setObjectName("divides");
    divides_->setChecked(true);
    divides_->setToolTip("Keeps the brightness. Weights that sum to 0 stay as they are");
    summary_->setObjectName("maskSummary");
    weights_->setObjectName("weights");
    weights_->setAccessibleName("The mask's weights");
    weights_->setToolTip("Type your own: a row on each line, with odd sides of up to 31");
    weights_->setFont(QFont(QFontDatabase::systemFont(QFontDatabase::FixedFont).families()));
    weights_->setLineWrapMode(QPlainTextEdit::NoWrap);
    weights_->setTabChangesFocus(true);
    weights_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    radiusRow_->setLayout(makeRow({makeLabel("Radius"), slider, radius_}));
    QVBoxLayout* beside = makeColumn({radiusRow_, divides_, summary_, nullptr});
    beside->setSpacing(6);
    QHBoxLayout* row = makeRow({});
    row->setSpacing(12);
    row->addLayout(beside, 1);
    row->addWidget(weights_, 1);
    sliderRow->setLayout(row);
}

bool ConvolutionControls::isTyped() const {
    return mask_->currentIndex() == mask_->count() - 1;
}

void ConvolutionControls::showChoice() {
    if (isTyped()) {
        weights_->setPlainText(typedText_);
        return;
    }
    const FilterMask mask(mask_->currentText().toStdString(), radius_->value());
    const QSignalBlocker quiet(weights_);
    weights_->setPlainText(maskText(mask));
    describe(mask, 1);
    emit changed();
}

void ConvolutionControls::readWeights() {
    const QSignalBlocker quiet(mask_);
    mask_->setCurrentIndex(mask_->count() - 1);
    typedText_ = weights_->toPlainText();
    std::string trouble;
    try {
        typed_ = TypedMask(typedText_, divides_->isChecked());
    } catch (const InputError& error) {
        trouble = error.what();
    }
    describe(FilterMask(typed_.input.data), typed_.divisor);
    if (!trouble.empty()) {
        summary_->setText(toQt("Not used yet: " + trouble + "."));
        setRole(summary_, "bad");
    }
    emit changed();
}

void ConvolutionControls::describe(const FilterMask& mask, double divisor) {
    radiusRow_->setVisible(!isTyped());
    divides_->setVisible(isTyped());
    const double sum = std::abs(mask.sum()) < 1e-9 * mask.magnitude() ? 0 : mask.sum();
    const std::string scale =
        divisor != 1 ? fmt::format("divided by {:.4g}", divisor) : fmt::format("summing to {:.4g}", sum);
    const std::string work =
        mask.isSeparable()
            ? fmt::format("Separable: {} + {} multiplications instead of {}", mask.width, mask.height,
                          mask.weights.size())
            : fmt::format("Not separable: {} multiplications for each channel", mask.weights.size());
    const char* hint = isTyped() ? "" : "\nType over the weights to make your own.";
    summary_->setText(
        toQt(fmt::format("{} × {} weights, {}. {}.{}", mask.width, mask.height, scale, work, hint)));
    setRole(summary_, "muted");
}

void ConvolutionControls::fill(Setup& setup) const {
    if (isTyped()) {
        setup.inputs.push_back(typed_.input);
    } else {
        setup.settings = {{"mask", mask_->currentText().toStdString()},
                          {"radius", std::to_string(radius_->value())}};
    }
}

} // namespace speedlab
