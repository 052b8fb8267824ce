#include "ui/widgets/picture_view.h"

#include "ui/widgets/resample.h"

#include <QKeyEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace speedlab {
namespace {

constexpr double margin = 8;
constexpr double largestZoom = 64;
constexpr double zoomStep = 1.5;

/// What shows through where a picture is translucent.
QBrush chequers(const QPalette& palette) {
    QImage tile(16, 16, QImage::Format_RGB32);
    tile.fill(palette.color(QPalette::Base));
    QPainter painter(&tile);
    QColor ink = palette.color(QPalette::Text);
    ink.setAlpha(20);
    painter.fillRect(0, 0, 8, 8, ink);
    painter.fillRect(8, 8, 8, 8, ink);
    painter.end();
    return tile;
}

} // namespace

PictureView::PictureView(QWidget* parent) : QWidget(parent) {
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void PictureView::setPicture(const Image& picture, bool isDraft) {
    picture_ = picture;
    isDraft_ = isDraft;
    rendered_ = {};
    setProbe(probe_);
    setGaze(gaze_);
}

void PictureView::setPlaceholder(const QString& text) {
    placeholder_ = text;
    update();
}

void PictureView::setOverlay(Overlay overlay) {
    overlay_ = std::move(overlay);
    update();
}

void PictureView::setGaze(Gaze gaze) {
    const QSizeF half = gaze.zoom > 0 ? extent() / 2 : QSizeF(0, 0);
    gaze_ = {gaze.zoom,
             {std::clamp(gaze.offset.x(), -half.width(), half.width()),
              std::clamp(gaze.offset.y(), -half.height(), half.height())}};
    update();
}

void PictureView::setProbe(std::optional<QPoint> pixel) {
    if (pixel) {
        const QSize size = extent().toSize();
        pixel =
            QPoint(std::clamp(pixel->x(), 0, size.width() - 1), std::clamp(pixel->y(), 0, size.height() - 1));
    }
    probe_ = pixel;
    setCursor(probe_ ? Qt::CrossCursor : Qt::ArrowCursor);
    update();
}

QSizeF PictureView::extent() const {
    return QSizeF(static_cast<double>(picture_.width), static_cast<double>(picture_.height))
        .expandedTo({1, 1});
}

double PictureView::fittingScale() const {
    return std::min(std::max(width() - 2 * margin, 1.0) / extent().width(),
                    std::max(height() - 2 * margin, 1.0) / extent().height());
}

double PictureView::scale() const {
    return gaze_.zoom > 0 ? gaze_.zoom : fittingScale();
}

QPointF PictureView::toWidget(QPointF position) const {
    const QPointF centre((extent().width() - 1) / 2, (extent().height() - 1) / 2);
    return middle() + (position - centre - gaze_.offset) * scale();
}

QPointF PictureView::toPicture(QPointF point) const {
    return (point - toWidget({0, 0})) / scale();
}

void PictureView::look(Gaze gaze) {
    setGaze(gaze);
    emit gazeChanged();
}

void PictureView::zoomBy(double factor) {
    zoomAt(probe_ ? toWidget(*probe_) : middle(), factor);
}

void PictureView::zoomAt(QPointF point, double factor) {
    const double zoom = std::min(scale() * factor, largestZoom);
    const QPointF offset = gaze_.offset + (point - middle()) * (1 / scale() - 1 / zoom);
    look(zoom < 1.01 * fittingScale() ? Gaze{} : Gaze{zoom, offset});
}

void PictureView::moveProbe(QPoint pixel) {
    setProbe(pixel);
    emit probeMoved();
}

void PictureView::step(QPoint direction, bool far) {
    if (!probe_) {
        look({gaze_.zoom, gaze_.offset + QPointF(direction) * (far ? 200 : 40) / scale()});
        return;
    }
    moveProbe(*probe_ + direction * (far ? 20 : 1));
    if (!QRectF(rect()).contains(toWidget(*probe_))) {
        look({gaze_.zoom, gaze_.offset + *probe_ - toPicture(middle())});
    }
}

void PictureView::drawPicture(QPainter& painter) {
    const QRectF whole(toWidget({-0.5, -0.5}), extent() * scale());
    const double ratio = devicePixelRatioF();
    const QRectF visible = whole.intersected(QRectF(rect()).adjusted(2, 2, -2, -2));
    // Whole pixels of the screen, so that nothing is resampled twice.
    const QRect screen((visible.topLeft() * ratio).toPoint(),
                       (visible.size() * ratio).toSize().expandedTo({1, 1}));
    const QRectF target(QPointF(screen.topLeft()) / ratio, QSizeF(screen.size()) / ratio);
    const QRectF part((visible.topLeft() - whole.topLeft()) / scale(), visible.size() / scale());
    if (rendered_.size() != screen.size() || renderedPart_ != part) {
        rendered_ = resampled(picture_, part, screen.size(), isDraft_);
        rendered_.setDevicePixelRatio(ratio);
        renderedPart_ = part;
    }
    painter.fillRect(target, chequers(palette()));
    painter.drawImage(target.topLeft(), rendered_);
}

void PictureView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (picture_.width == 0) {
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(rect().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap, placeholder_);
    } else {
        drawPicture(painter);
        if (overlay_) {
            painter.save();
            painter.setRenderHint(QPainter::Antialiasing);
            overlay_(painter);
            painter.restore();
        }
    }
    const double thickness = hasFocus() ? 2 : 1;
    painter.setPen(QPen(palette().color(hasFocus() ? QPalette::Link : QPalette::Mid), 2 * thickness));
    painter.drawRect(rect());
}

void PictureView::wheelEvent(QWheelEvent* event) {
    zoomAt(event->position(), std::pow(zoomStep, event->angleDelta().y() / 120.0));
}

void PictureView::mousePressEvent(QMouseEvent* event) {
    grabbed_ = toPicture(event->position());
    if (probe_) {
        moveProbe(grabbed_.toPoint());
    }
}

void PictureView::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::LeftButton)) {
        look({gaze_.zoom, gaze_.offset + grabbed_ - toPicture(event->position())});
    } else if (const QPoint pixel = toPicture(event->position()).toPoint();
               probe_ && QRect({}, extent().toSize()).contains(pixel)) {
        moveProbe(pixel);
    }
}

void PictureView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (gaze_.zoom > 0) {
        look({});
    } else {
        zoomAt(event->position(), std::max(4 / scale(), 4.0));
    }
}

void PictureView::keyPressEvent(QKeyEvent* event) {
    const bool far = event->modifiers().testFlag(Qt::ShiftModifier);
    switch (event->key()) {
    case Qt::Key_Left:
        return step({-1, 0}, far);
    case Qt::Key_Right:
        return step({1, 0}, far);
    case Qt::Key_Up:
        return step({0, -1}, far);
    case Qt::Key_Down:
        return step({0, 1}, far);
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        return zoomBy(zoomStep);
    case Qt::Key_Minus:
        return zoomBy(1 / zoomStep);
    case Qt::Key_0:
        return look({});
    default:
        QWidget::keyPressEvent(event);
    }
}

} // namespace speedlab

#include "moc_picture_view.cpp"
