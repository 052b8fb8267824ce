#include "ui/pages/image/operations/rotation_controls.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/series_picker.h"

#include <QColorDialog>
#include <QDoubleSpinBox>

#include <cmath>

namespace speedlab {
namespace {

constexpr int stepsInDegree = 10;

} // namespace

RotationControls::RotationControls()
    : OperationControls({.algorithm = "rotate", .verb = "Rotate", .participle = "rotated", .slid = "angle"}),
      filter_(makeSetting("filter")), canvas_(makeSetting("canvas")), fill_(makeChoice("fill", 9)),
      angle_(new QDoubleSpinBox) {
    fill_->addItem("transparent", "#00000000");
    fill_->addItem("black", "#ff000000");
    fill_->addItem("white", "#ffffffff");
    fill_->addItem("other…", "#ff808080");
    fill_->setToolTip("The colour outside the source");
    setLayout(
        makeRow({makeField("Filter", filter_), makeField("Canvas", canvas_), makeField("Fill", fill_)}));
    buildAngleRow();

    for (const QComboBox* box : {filter_, canvas_, fill_}) {
        connect(box, &QComboBox::currentIndexChanged, this, &OperationControls::changed);
    }
    connect(fill_, &QComboBox::activated, this, [this](int index) {
        if (index == fill_->count() - 1) {
            chooseFill();
        }
    });
}

void RotationControls::buildAngleRow() {
    slider->setAccessibleName("Angle");
    slider->setRange(-180 * stepsInDegree, 180 * stepsInDegree);
    slider->setSingleStep(stepsInDegree);
    slider->setPageStep(15 * stepsInDegree);
    angle_->setObjectName("angle");
    angle_->setAccessibleName("Angle in degrees, counter-clockwise");
    angle_->setRange(-360, 360);
    angle_->setDecimals(1);
    angle_->setSuffix("°");
    sliderRow->setLayout(makeRow({makeLabel("Angle"), slider, angle_}));

    connect(slider, &QSlider::valueChanged, this,
            [this](int steps) { angle_->setValue(static_cast<double>(steps) / stepsInDegree); });
    connect(angle_, &QDoubleSpinBox::valueChanged, this, [this](double degrees) {
        const QSignalBlocker quiet(slider);
        slider->setValue(qRound(std::remainder(degrees, 360) * stepsInDegree));
        emit changed();
    });
    angle_->setValue(30);
}

void RotationControls::chooseFill() {
    const QColor colour =
        QColorDialog::getColor(QColor(fill_->currentData().toString()), this, "The colour outside the source",
                               QColorDialog::ShowAlphaChannel);
    if (colour.isValid()) {
        fill_->setItemData(fill_->currentIndex(), colour.name(QColor::HexArgb));
        emit changed();
    }
}

void RotationControls::fill(Setup& setup) const {
    setup.settings = {{"angle", toText(angle_->value())},
                      {"filter", filter_->currentText().toStdString()},
                      {"canvas", canvas_->currentText().toStdString()},
                      {"fill", fill_->currentData().toString().toStdString()}};
}

} // namespace speedlab
