#pragma once

#include "ui/pages/image/pixel_trace.h"

#include <QFrame>

#include <optional>

class QLabel;

namespace speedlab {

/// Explains one pixel of the turned picture: its neighbours in the source with their weights, and the
/// formula with the numbers filled in.
class Inspector : public QFrame {
public:
    Inspector();

    /// `found` is what the device wrote.
    void explain(const Image& source, const PixelTrace& trace, Rgba found);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void paintNeighbours();

    QWidget* neighbours_;
    QLabel* formula_;
    Image source_;
    std::optional<PixelTrace> trace_;
    Rgba found_;
};

} // namespace speedlab
