#pragma once

#include "core/data.h"

#include <QWidget>

#include <optional>

namespace speedlab {

class PicturePane;

/// The colours of a heat map, from its least value to its greatest.
class HeatScale : public QWidget {
public:
    /// It goes under the pane's picture, and is hidden until it has a range.
    explicit HeatScale(PicturePane& pane);

    /// Empty for a picture that is no heat map.
    void setRange(std::optional<ValueRange> range);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    ValueRange range_;
};

} // namespace speedlab
