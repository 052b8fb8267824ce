#pragma once

#include "ui/pages/image/operations/operation_controls.h"

class QDoubleSpinBox;

namespace speedlab {

/// The filter, the canvas and the fill, and a slider for the angle.
class RotationControls : public OperationControls {
public:
    RotationControls();

    void fill(Setup& setup) const override;

private:
    void buildAngleRow();
    void chooseFill();

    QComboBox* filter_;
    QComboBox* canvas_;
    QComboBox* fill_;
    QDoubleSpinBox* angle_;
};

} // namespace speedlab
