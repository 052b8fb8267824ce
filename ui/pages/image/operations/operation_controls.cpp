#include "ui/pages/image/operations/operation_controls.h"

#include "problem/catalogue.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/series_picker.h"

namespace speedlab {

OperationControls::OperationControls(Words described)
    : words(std::move(described)), sliderRow(new QWidget), slider(new QSlider(Qt::Horizontal)) {
    slider->setObjectName(toQt(words.slid + "Slider"));
    slider->setMinimumHeight(24);
    connect(slider, &QSlider::sliderReleased, this, &OperationControls::dragEnded);
}

QComboBox* OperationControls::makeSetting(const char* name) {
    const Parameter& parameter =
        *std::ranges::find(algorithmNamed(words.algorithm).parameters, name, &Parameter::name);
    QComboBox* box = makeChoice(name, 7);
    for (const std::string& choice : parameter.choices) {
        box->addItem(toQt(choice));
    }
    box->setToolTip(plainTip(toQt(parameter.summary)));
    return box;
}

} // namespace speedlab

#include "moc_operation_controls.cpp"
