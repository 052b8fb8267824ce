#pragma once

#include "core/parameter.h"

#include <QWidget>

class QComboBox;
class QGridLayout;
class QLabel;

namespace speedlab {

/// A variant's work-group and tile sizes. An empty field leaves the choice to the device.
class TuningForm : public QWidget {
public:
    TuningForm();
    ~TuningForm() override;

    void setParameters(const std::vector<Parameter>& parameters);
    /// Those that the user has set, as typed.
    std::map<std::string, std::string> settings() const;
    /// Shows in the empty fields what a run used.
    void showInUse(const Values& used);

private:
    struct Field {
        Parameter parameter;
        QWidget* whole;
        QComboBox* box;
    };

    void explain(const Field& field);

    QGridLayout* grid_;
    QLabel* explanation_;
    std::vector<Field> fields_;
};

} // namespace speedlab
