#include "ui/pages/image/image_controls.h"

#include "ui/pages/image/operations/convolution_controls.h"
#include "ui/pages/image/operations/rotation_controls.h"
#include "ui/widgets/controls.h"

namespace speedlab {

ImageControls::ImageControls(Runner& runner)
    : choice_(makeChoice("operation", 8)), series_(new SeriesPicker(runner, {})),
      operations_{new RotationControls, new ConvolutionControls}, sliderRows_(new QWidget) {
    QHBoxLayout* row = makeRow({makeField("Operation", choice_), series_});
    row->setStretch(1, 100);
    setLayout(row);
    sliderRows_->setLayout(makeColumn({}));
    for (OperationControls* controls : operations_) {
        choice_->addItem(controls->words.verb);
        row->addWidget(controls);
        sliderRows_->layout()->addWidget(controls->sliderRow);
        connect(controls, &OperationControls::changed, this, &ImageControls::changed);
        connect(controls, &OperationControls::dragEnded, this, &ImageControls::dragEnded);
    }
    row->addStretch(1);
    showOperation();
    connect(choice_, &QComboBox::currentIndexChanged, this, &ImageControls::showOperation);
    connect(series_, &SeriesPicker::changed, this, &ImageControls::changed);
}

void ImageControls::showOperation() {
    for (OperationControls* controls : operations_) {
        controls->setVisible(controls == &operation());
        controls->sliderRow->setVisible(controls == &operation());
    }
    {
        const QSignalBlocker quiet(series_);
        series_->setAlgorithm(operation().words.algorithm);
    }
    setRacing(isRacing_);
    emit operationChanged();
    emit changed();
}

Setup ImageControls::setup(const std::optional<Input>& image) const {
    Setup setup{.algorithm = operation().words.algorithm};
    if (series_->variant() != nullptr) {
        setup.on = {series_->series()};
    }
    if (image) {
        setup.inputs = {*image};
        operation().fill(setup);
    }
    return setup;
}

QString ImageControls::caption() const {
    return isRacing_ || series_->variant() == nullptr
               ? QString()
               : series_->findChild<QComboBox*>("device")->currentText() + " · " +
                     toQt(series_->variant()->name);
}

void ImageControls::setRacing(bool racing) {
    isRacing_ = racing;
    series_->setHidden(racing);
    operation().sliderRow->setVisible(!racing || !isRotating());
}

} // namespace speedlab

#include "moc_image_controls.cpp"
