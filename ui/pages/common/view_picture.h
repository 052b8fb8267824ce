#pragma once

#include <QImage>

class QWidget;

namespace speedlab {

/// A view as it looks, at twice its size, without its buttons, and with the whole of a summary table.
QImage pictureOfView(QWidget& view);

} // namespace speedlab
