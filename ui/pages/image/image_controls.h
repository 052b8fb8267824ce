#pragma once

#include "ui/pages/image/operations/operation_controls.h"
#include "ui/widgets/series_picker.h"

namespace speedlab {

/// The row that chooses what is done to the image, by whom and how. The sliders are a second row, to be
/// placed apart.
class ImageControls : public QWidget {
    Q_OBJECT

public:
    explicit ImageControls(Runner& runner);

    QWidget* sliderRows() const { return sliderRows_; }
    const OperationControls& operation() const { return *operations_.at(choice_->currentIndex()); }
    bool isRotating() const { return choice_->currentIndex() == 0; }
    /// Without inputs while there is no image, and on no device while none is known.
    Setup setup(const std::optional<Input>& image) const;
    /// Who does the work.
    QString caption() const;
    bool isDragging() const { return operation().slider->isSliderDown(); }
    /// The race chooses its own devices and angles.
    void setRacing(bool racing);

signals:
    /// Before changed().
    void operationChanged();
    void changed();
    void dragEnded();

private:
    void showOperation();

    QComboBox* choice_;
    SeriesPicker* series_;
    std::vector<OperationControls*> operations_;
    QWidget* sliderRows_;
    bool isRacing_ = false;
};

} // namespace speedlab
