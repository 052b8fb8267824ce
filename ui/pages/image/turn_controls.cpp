#include "ui/pages/image/turn_controls.h"

#include "problem/catalogue.h"
#include "ui/widgets/controls.h"

#include <QColorDialog>
#include <QDoubleSpinBox>
#include <QSlider>

namespace speedlab {
namespace {

constexpr int stepsInDegree = 10;

} // namespace

TurnControls::TurnControls(Runner& runner)
    : series_(new SeriesPicker(runner, {})), filter_(makeSetting("filter")), canvas_(makeSetting("canvas")),
      fill_(makeChoice("fill", 9)), angleRow_(new QWidget), slider_(new QSlider(Qt::Horizontal)),
      angle_(new QDoubleSpinBox) {
    series_->setAlgorithm("rotate");
    fill_->addItem("transparent", "#00000000");
    fill_->addItem("black", "#ff000000");
    fill_->addItem("white", "#ffffffff");
    fill_->addItem("other…", "#ff808080");
    fill_->setToolTip("The colour outside the source");
    QHBoxLayout* row = makeRow(
        {series_, makeField("Filter", filter_), makeField("Canvas", canvas_), makeField("Fill", fill_)});
    row->setStretch(0, 1);
    setLayout(row);
    buildAngleRow();

    connect(series_, &SeriesPicker::changed, this, &TurnControls::changed);
    connect(fill_, &QComboBox::currentIndexChanged, this, &TurnControls::changed);
    connect(fill_, &QComboBox::activated, this, [this](int index) {
        if (index == fill_->count() - 1) {
            chooseFill();
        }
    });
}

QComboBox* TurnControls::makeSetting(const char* name) {
    const Parameter& parameter =
        *std::ranges::find(algorithmNamed("rotate").parameters, name, &Parameter::name);
    QComboBox* box = makeChoice(name, 7);
    for (const std::string& choice : parameter.choices) {
        box->addItem(toQt(choice));
    }
    box->setToolTip(plainTip(toQt(parameter.summary)));
    connect(box, &QComboBox::currentIndexChanged, this, &TurnControls::changed);
    return box;
}

void TurnControls::buildAngleRow() {
    slider_->setObjectName("angleSlider");
    slider_->setAccessibleName("Angle");
    slider_->setRange(-180 * stepsInDegree, 180 * stepsInDegree);
    slider_->setSingleStep(stepsInDegree);
    slider_->setPageStep(15 * stepsInDegree);
    slider_->setMinimumHeight(24);
    angle_->setObjectName("angle");
    angle_->setAccessibleName("Angle in degrees, counter-clockwise");
    angle_->setRange(-360, 360);
    angle_->setDecimals(1);
    angle_->setSuffix("°");
    angleRow_->setLayout(makeRow({makeLabel("Angle"), slider_, angle_}));

    connect(slider_, &QSlider::valueChanged, this,
            [this](int steps) { angle_->setValue(static_cast<double>(steps) / stepsInDegree); });
    connect(slider_, &QSlider::sliderReleased, this, &TurnControls::dragEnded);
    connect(angle_, &QDoubleSpinBox::valueChanged, this, [this](double degrees) {
        const QSignalBlocker quiet(slider_);
        slider_->setValue(qRound(std::remainder(degrees, 360) * stepsInDegree));
        emit changed();
    });
    angle_->setValue(30);
}

void TurnControls::chooseFill() {
    const QColor colour =
        QColorDialog::getColor(QColor(fill_->currentData().toString()), this, "The colour outside the source",
                               QColorDialog::ShowAlphaChannel);
    if (colour.isValid()) {
        fill_->setItemData(fill_->currentIndex(), colour.name(QColor::HexArgb));
        emit changed();
    }
}

Setup TurnControls::setup() const {
    Setup setup{"rotate"};
    if (series_->variant() != nullptr) {
        setup.on = {series_->series()};
    }
    setup.settings = {{"angle", toText(angle_->value())},
                      {"filter", filter_->currentText().toStdString()},
                      {"canvas", canvas_->currentText().toStdString()},
                      {"fill", fill_->currentData().toString().toStdString()}};
    return setup;
}

bool TurnControls::isDragging() const {
    return slider_->isSliderDown();
}

void TurnControls::setRacing(bool racing) {
    series_->setEnabled(!racing);
    angleRow_->setVisible(!racing);
}

} // namespace speedlab
