#pragma once

#include "core/data.h"

#include <QImage>
#include <QWidget>

#include <functional>
#include <optional>

namespace speedlab {

/// Shows a picture of any size in a time that depends only on its own. The wheel and + − zoom, dragging and
/// the arrows pan, and 0 or a double click fits it again. Pixel centres are at whole coordinates.
class PictureView : public QWidget {
    Q_OBJECT

public:
    /// Which part is shown.
    struct Gaze {
        /// Screen units for a pixel; 0 fits the whole picture.
        double zoom = 0;
        /// From the picture's centre to what is in the middle of the view, in pixels.
        QPointF offset{};
    };
    /// Draws over the picture, in the widget's coordinates.
    using Overlay = std::function<void(QPainter&)>;

    explicit PictureView(QWidget* parent = nullptr);

    /// Keeps the gaze. A draft, which is soon replaced, is drawn faster and less smoothly.
    void setPicture(const Image& picture, bool isDraft = false);
    const Image& picture() const { return picture_; }
    /// Shown while there is no picture.
    void setPlaceholder(const QString& text);
    void setOverlay(Overlay overlay);

    void setGaze(Gaze gaze);
    Gaze gaze() const { return gaze_; }
    void zoomBy(double factor);
    double scale() const;
    QPointF toWidget(QPointF position) const;
    QPointF toPicture(QPointF point) const;

    /// While there is a probe, the mouse and the arrows move it.
    void setProbe(std::optional<QPoint> pixel);
    std::optional<QPoint> probe() const { return probe_; }

    QSize minimumSizeHint() const override { return {96, 64}; }

signals:
    /// By the user.
    void gazeChanged();
    void probeMoved();

protected:
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QSizeF extent() const;
    QPointF middle() const { return QRectF(rect()).center(); }
    double fittingScale() const;
    void look(Gaze gaze);
    void zoomAt(QPointF point, double factor);
    void moveProbe(QPoint pixel);
    void step(QPoint direction, bool far);
    void drawPicture(QPainter& painter);

    Image picture_;
    bool isDraft_ = false;
    QString placeholder_;
    Overlay overlay_;
    Gaze gaze_;
    std::optional<QPoint> probe_;
    QPointF grabbed_;
    /// The visible part at the screen's resolution, and the part of the picture that it was made from.
    QImage rendered_;
    QRectF renderedPart_;
};

} // namespace speedlab
