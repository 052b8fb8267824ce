#pragma once

#include "planning/setup.h"
#include "problem/algorithm.h"
#include "ui/controllers/workbench.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QLineEdit;

namespace speedlab {

class DataPicker;
class ParameterForm;
class SeriesList;
class SweepField;

/// The options of `speedlab run` as a form, built from the catalogue and the devices.
class SetupForm : public QWidget {
public:
    explicit SetupForm(Workbench& workbench);

    /// One, or one for each precision if both are chosen. Throws an InputError that says what is missing.
    std::vector<Setup> setups() const;
    /// Its series must be written DEVICE/VARIANT with full ids, and its files be loaded.
    void setSetup(const Setup& setup);
    /// Changes to an algorithm that takes them, if the chosen one does not.
    void setFiles(const std::vector<Input>& files);
    bool usesFiles() const;

protected:
    /// The wheel scrolls the form, and changes no field that passes under the pointer.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* makeMoreOptions();
    const Algorithm& algorithm() const;
    std::vector<Parameter> variantParameters() const;
    void showAlgorithm();
    void showWhatApplies();

    QComboBox* algorithms_;
    QLabel* summary_;
    DataPicker* data_;
    QFormLayout* dataForm_;
    QComboBox* precisions_;
    SweepField* sweep_;
    ParameterForm* parameters_;
    SeriesList* series_;
    ParameterForm* tuning_;
    QFormLayout* moreForm_;
    QDoubleSpinBox* budget_;
    QDoubleSpinBox* timeout_;
    QLineEdit* seed_;
    QCheckBox* once_;
    QCheckBox* countsTraffic_;
};

} // namespace speedlab
