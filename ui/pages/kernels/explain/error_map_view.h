#pragma once

#include "explanation/error_map.h"

#include <QWidget>

namespace speedlab {

/// An answer's elements, with the wrong ones marked, and a key to the colours.
class ErrorMapView : public QWidget {
public:
    ErrorMapView();

    void setMap(const ErrorMap& map);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    ErrorMap map_;
};

} // namespace speedlab
