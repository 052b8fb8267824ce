#pragma once

#include "ui/pages/image/operations/explanation.h"

#include <QFrame>

#include <optional>

class QLabel;

namespace speedlab {

/// Explains one pixel of the answer: its neighbours in the source with their weights, and the formula with
/// the numbers filled in.
class Inspector : public QFrame {
public:
    Inspector();

    /// `found` is what the device wrote.
    void explain(PixelExplanation explanation, Rgba found);
    void clear();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showSteps();

    QWidget* neighbours_;
    QLabel* caption_;
    QLabel* formula_;
    std::optional<PixelExplanation> explanation_;
    Rgba found_;
};

} // namespace speedlab
