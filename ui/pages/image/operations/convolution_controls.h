#pragma once

#include "ui/pages/image/operations/operation_controls.h"
#include "ui/pages/image/operations/typed_mask.h"

class QCheckBox;
class QLabel;
class QPlainTextEdit;
class QSpinBox;

namespace speedlab {

/// The choice of mask, a slider for its radius, and its weights, which can be typed over.
class ConvolutionControls : public OperationControls {
public:
    ConvolutionControls();

    void fill(Setup& setup) const override;

private:
    void buildMaskRow();
    bool isTyped() const;
    void showChoice();
    void readWeights();
    void describe(const FilterMask& mask, double divisor);

    QComboBox* mask_;
    QSpinBox* radius_;
    QWidget* radiusRow_;
    QPlainTextEdit* weights_;
    QCheckBox* divides_;
    QLabel* summary_;
    /// What was typed last, which outlasts a look at the named masks.
    QString typedText_ = "1 2 1\n2 4 2\n1 2 1";
    /// The last that made sense. It stays in use while the user is in the middle of a change.
    TypedMask typed_{typedText_, true};
};

} // namespace speedlab
