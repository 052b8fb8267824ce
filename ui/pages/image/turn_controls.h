#pragma once

#include "ui/widgets/series_picker.h"

class QDoubleSpinBox;
class QSlider;

namespace speedlab {

/// The row that chooses who turns the picture and how. The angle's slider is a second row, to be placed
/// apart.
class TurnControls : public QWidget {
    Q_OBJECT

public:
    explicit TurnControls(Runner& runner);

    QWidget* angleRow() const { return angleRow_; }
    /// Without a picture, and on no device while none is known.
    Setup setup() const;
    bool isDragging() const;
    /// The race chooses its own devices and angles.
    void setRacing(bool racing);

signals:
    void changed();
    void dragEnded();

private:
    QComboBox* makeSetting(const char* name);
    void buildAngleRow();
    void chooseFill();

    SeriesPicker* series_;
    QComboBox* filter_;
    QComboBox* canvas_;
    QComboBox* fill_;
    QWidget* angleRow_;
    QSlider* slider_;
    QDoubleSpinBox* angle_;
};

} // namespace speedlab
