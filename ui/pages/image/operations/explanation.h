#pragma once

#include "core/data.h"

#include <QColor>
#include <QString>

#include <functional>

class QPainter;

namespace speedlab {

/// What the Inspector shows of one pixel of the answer.
struct PixelExplanation {
    /// The formula with the numbers filled in, as rich text. It is asked for anew when the theme changes.
    std::function<QString()> steps;
    /// Draws the pixel's neighbours and their weights, in a square of that side.
    std::function<void(QPainter&, double side)> paint;
    /// Below the drawing.
    QString caption;
};

/// With a true minus sign, and none before a zero.
QString decimalText(double value, int decimals);
/// A paragraph of an explanation's steps.
QString stepText(const QString& title, const QString& body);
/// As it looks on a card.
QColor seenOnCard(Rgba colour);
/// Black or white, whichever can be read on it.
QColor inkOn(Rgba colour);

} // namespace speedlab
