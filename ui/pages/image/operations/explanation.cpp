#include "ui/pages/image/operations/explanation.h"

#include "ui/widgets/theme.h"

#include <cmath>

namespace speedlab {

QString decimalText(double value, int decimals) {
    const QString digits = QString::number(std::abs(value), 'f', decimals);
    return value < 0 && digits.toDouble() > 0 ? "−" + digits : digits;
}

QString stepText(const QString& title, const QString& body) {
    return QString(
               "<p style='margin:0; color:%1'>%2</p><p style='margin:3px 0 14px 0; line-height:115%'>%3</p>")
        .arg(Theme::current().accent.name(), title, body);
}

QColor seenOnCard(Rgba colour) {
    const QColor under = Theme::current().grid;
    const auto mix = [&colour](int over, int below) {
        return (over * colour.a + below * (255 - colour.a)) / 255;
    };
    return {mix(colour.r, under.red()), mix(colour.g, under.green()), mix(colour.b, under.blue())};
}

QColor inkOn(Rgba colour) {
    return qGray(seenOnCard(colour).rgb()) > 135 ? Qt::black : Qt::white;
}

} // namespace speedlab
