#pragma once

#include "planning/setup.h"

#include <QComboBox>
#include <QSlider>

namespace speedlab {

/// The settings of one of the Image page's algorithms. It is a row of boxes, and has a second row with a
/// slider, to be placed apart.
class OperationControls : public QWidget {
    Q_OBJECT

public:
    /// How the page speaks of it.
    struct Words {
        std::string algorithm;
        /// "Rotate"
        QString verb;
        /// "rotated"
        QString participle;
        /// The setting that the slider moves.
        std::string slid;
    };

    explicit OperationControls(Words described);

    /// Adds the settings, and any inputs that follow the image.
    virtual void fill(Setup& setup) const = 0;

    const Words words;
    QWidget* const sliderRow;
    QSlider* const slider;

signals:
    void changed();
    void dragEnded();

protected:
    /// A box with the choices of one of the algorithm's parameters.
    QComboBox* makeSetting(const char* name);
};

} // namespace speedlab
