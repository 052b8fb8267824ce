#include "ui/pages/image/test_card.h"

#include "io/image/qt_image.h"

#include <QPainter>

#include <cmath>

namespace speedlab {
namespace {

/// All is drawn about the centre.
constexpr QRectF card(-960, -540, 1920, 1080);
constexpr QColor night(0x10, 0x1c, 0x3a);
constexpr QColor paper(0xfb, 0xf8, 0xf0);

QRectF disc(double radius) {
    return {-radius, -radius, 2 * radius, 2 * radius};
}

void write(QPainter& painter, QPointF centre, int height, const QString& text) {
    QFont font = painter.font();
    font.setPixelSize(height);
    font.setBold(true);
    painter.setFont(font);
    painter.drawText(card.translated(centre), Qt::AlignCenter, text);
}

void drawLandscape(QPainter& painter) {
    QLinearGradient sky(card.topLeft(), card.bottomLeft());
    sky.setStops({{0, QColor(0x1b, 0x35, 0x78)},
                  {0.42, QColor(0x8a, 0x4f, 0xa0)},
                  {0.66, QColor(0xf2, 0x7a, 0x62)},
                  {0.82, QColor(0xff, 0xcf, 0x7d)}});
    painter.fillRect(card, sky);

    const std::array hills{QColor(0x7b, 0x4a, 0x8c), QColor(0x44, 0x35, 0x74), night};
    double rank = 0;
    for (const QColor& colour : hills) {
        QPolygonF ridge{card.bottomRight(), card.bottomLeft()};
        for (int x = -960; x <= 960; x += 8) {
            const double wave =
                42 * std::sin(x / (170 + 45 * rank) + 2.1 * rank) + 14 * std::sin(x / 71.0 + rank);
            ridge << QPointF(x, 290 + 78 * rank + wave);
        }
        painter.setBrush(colour);
        painter.drawPolygon(ridge);
        ++rank;
    }

    const QColor line(255, 255, 255, 50);
    for (int offset = -960; offset <= 960; offset += 120) {
        painter.fillRect(QRectF(offset - 1, card.top(), 2, card.height()), line);
        painter.fillRect(QRectF(card.left(), offset - 1, card.width(), 2), line);
    }
}

void drawProtractor(QPainter& painter) {
    QConicalGradient hues({}, 0);
    for (int step = 0; step <= 12; ++step) {
        hues.setColorAt(step / 12.0, QColor::fromHsv(step * 30 % 360, 175, 250));
    }
    painter.setBrush(hues);
    painter.drawEllipse(disc(440));
    painter.setBrush(paper);
    painter.drawEllipse(disc(390));

    painter.save();
    for (int degrees = 0; degrees < 360; degrees += 2) {
        const bool labelled = degrees % 30 == 0;
        const double length = degrees % 10 == 0 ? 34 : 18;
        painter.setPen(QPen(night, labelled ? 6 : 2, Qt::SolidLine, Qt::FlatCap));
        painter.drawLine(QPointF(0, -384), QPointF(0, length - 384));
        if (labelled) {
            write(painter, {0, -318}, 36, QString::number(degrees));
        }
        painter.rotate(2);
    }
    painter.setPen(night);
    write(painter, {0, 30}, 100, "Speedlab");
    painter.restore();

    painter.setBrush(QColor(0xe0, 0x45, 0x3a));
    painter.drawPolygon(QPolygonF{{0, -265}, {85, -65}, {0, -110}, {-85, -65}});
    for (int step = 0; step < 8; ++step) {
        painter.fillRect(QRect(-176 + 44 * step, 130, 44, 56), QColor::fromHsv(0, 0, 30 * step));
    }
}

/// The spokes meet below the size of a pixel, where the filters differ most.
void drawStar(QPainter& painter) {
    painter.setBrush(night);
    for (int spoke = 0; spoke < 36; ++spoke) {
        painter.drawPie(disc(172), spoke * 160, 80);
    }
}

/// Rings that narrow outwards.
void drawZonePlate(QPainter& painter) {
    for (int ring = 31; ring > 0; --ring) {
        painter.setBrush(ring % 2 == 0 ? paper : night);
        painter.drawEllipse(disc(172 * std::sqrt(ring / 31.0)));
    }
}

void drawMedallion(QPainter& painter, double x, void (*pattern)(QPainter&)) {
    painter.save();
    painter.translate(x, 0);
    painter.setBrush(paper);
    painter.drawEllipse(disc(184));
    pattern(painter);
    painter.restore();
}

} // namespace

Image testCard() {
    QImage picture(card.size().toSize(), QImage::Format_RGB32);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.translate(-card.topLeft());
    drawLandscape(painter);
    drawProtractor(painter);
    drawMedallion(painter, -700, drawStar);
    drawMedallion(painter, 700, drawZonePlate);
    painter.end();
    return fromQImage(picture);
}

} // namespace speedlab
