#include "ui/pages/kernels/explain/error_map_view.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QPainter>

#include <algorithm>

namespace speedlab {
namespace {

QColor colourOfCell(ErrorMap::Cell cell) {
    const Theme& theme = Theme::current();
    switch (cell) {
    case ErrorMap::Cell::Right:
        return theme.border;
    case ErrorMap::Cell::NotANumber:
        return theme.text;
    case ErrorMap::Cell::Wrong:
        return theme.bad;
    case ErrorMap::Cell::Outside:
        break;
    }
    return Qt::transparent;
}

} // namespace

ErrorMapView::ErrorMapView() {
    setObjectName("errorMap");
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void ErrorMapView::setMap(const ErrorMap& map) {
    map_ = map;
    setAccessibleName(toQt(map.caption));
    update();
}

void ErrorMapView::paintEvent(QPaintEvent* /*event*/) {
    const int line = fontMetrics().height();
    const int keyWidth = fontMetrics().horizontalAdvance("not a number") + 3 * line;
    // A cell gets three pixels at least, so that a single wrong element can be seen.
    const QSize room(width() - keyWidth, height());
    if (map_.cells.empty() || std::min(room.width(), room.height()) < 3) {
        return;
    }
    const ErrorMap map = map_.within(
        {static_cast<std::size_t>(room.height() / 3), static_cast<std::size_t>(room.width() / 3)});
    const auto rows = static_cast<int>(map.shape.rows);
    const auto columns = static_cast<int>(map.shape.columns);
    const int side = std::min({room.height() / rows, room.width() / columns, 2 * line});
    const int inside = side - (side >= 6 ? 1 : 0);
    QPainter painter(this);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            painter.fillRect(keyWidth + column * side, row * side, inside, inside,
                             colourOfCell(map.at(row, column)));
        }
    }
    int top = 0;
    for (const auto& [cell, name] :
         {std::pair{ErrorMap::Cell::Right, "right"}, std::pair{ErrorMap::Cell::Wrong, "wrong"},
          std::pair{ErrorMap::Cell::NotANumber, "not a number"}}) {
        painter.fillRect(0, top, line, line, colourOfCell(cell));
        painter.drawText(QRect(line + 6, top, keyWidth, line), Qt::AlignVCenter, name);
        top += line + 6;
    }
}

} // namespace speedlab
