#include "ui/pages/image/before_after.h"

#include "ui/models/forward_map.h"

namespace speedlab {
namespace {

/// Close enough for single holes to be seen from afar.
constexpr double holesZoom = 5;

/// Stands out on any picture.
void drawMark(QPainter& painter, QPointF point, double pixelSide) {
    const double radius = std::max(0.75 * pixelSide, 7.0);
    for (const QPen& pen : {QPen(Qt::black, 4), QPen(Qt::yellow, 2)}) {
        painter.setPen(pen);
        painter.drawEllipse(point, radius, radius);
    }
}

QString sizeOf(const Image& picture) {
    return QString("%1 × %2").arg(picture.width).arg(picture.height);
}

} // namespace

BeforeAfter::BeforeAfter(Workbench& workbench)
    : workbench_(workbench), before_(new PicturePane("Before", "before")),
      forward_(new PicturePane("Mapped forward", "forward")), after_(new PicturePane("After", "after")),
      inspector_(new Inspector), pictures_(makeRow({})), hint_(makeParagraph({}, "muted")) {
    for (PicturePane* pane : {before_, forward_, after_}) {
        pane->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        pictures_->addWidget(pane, 1);
        connect(pane->view, &PictureView::gazeChanged, this, [this, pane] { follow(pane->view); });
    }
    pictures_->setSpacing(12);
    QHBoxLayout* row = makeRow({});
    row->setSpacing(12);
    row->addLayout(pictures_, 1);
    row->addWidget(inspector_, 2);
    QVBoxLayout* column = makeColumn({hint_});
    column->insertLayout(0, row, 1);
    setLayout(column);

    connect(after_->view, &PictureView::probeMoved, this, &BeforeAfter::inspect);
    after_->view->setOverlay([this](QPainter& painter) {
        if (const auto probe = after_->view->probe()) {
            drawMark(painter, after_->view->toWidget(*probe), after_->view->scale());
        }
    });
    before_->view->setOverlay([this](QPainter& painter) {
        if (const auto probe = after_->view->probe(); probe && rotation_) {
            const QPointF position(rotation_->sourceX(probe->x(), probe->y()),
                                   rotation_->sourceY(probe->x(), probe->y()));
            drawMark(painter, before_->view->toWidget(position), before_->view->scale());
        }
    });
    setMode(Mode::Plain);
}

void BeforeAfter::setMode(Mode mode) {
    const bool holes = mode == Mode::Holes;
    if (holes != (std::exchange(mode_, mode) == Mode::Holes)) {
        after_->view->setGaze({holes ? std::max(holesZoom, 2 * after_->view->scale()) : 0});
    }
    before_->setVisible(!holes);
    forward_->setVisible(holes);
    inspector_->setVisible(mode == Mode::Inspector);
    pictures_->setDirection(mode == Mode::Inspector ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    after_->heading->setText(holes ? "Mapped backward" : "After");
    hint_->setVisible(mode != Mode::Plain);
    hint_->setText(
        holes ? "Sending each source pixel to its new place leaves holes (pink), where no pixel happens to "
                "land. So the kernels work backward: each new pixel fetches its colour."
              : "Point at the turned picture, or click it and use the arrow keys.");
    after_->view->setProbe({});
    follow(after_->view);
    inspect();
    mapForward();
}

void BeforeAfter::showSource(const Input& input) {
    const auto& source = std::get<Image>(input.data);
    before_->view->setPicture(source);
    before_->detail->setText(sizeOf(source) + " · " + toQt(input.name));
    showTrouble({});
    after_->view->setProbe({});
    zoomBy(0);
}

void BeforeAfter::showTurned(const Image& turned, const Rotation& rotation) {
    rotation_ = rotation;
    after_->view->setPicture(turned);
    describe();
    inspect();
    mapForward();
}

void BeforeAfter::showTrouble(const QString& text) {
    rotation_.reset();
    after_->view->setPicture({});
    after_->view->setPlaceholder(text);
    forward_->view->setPicture({});
    describe();
}

void BeforeAfter::zoomBy(double factor) {
    after_->view->zoomBy(factor);
}

void BeforeAfter::follow(const PictureView* leader) {
    const PictureView::Gaze gaze = leader->gaze();
    const bool fromSource = leader == before_->view;
    const double cosine = rotation_ ? rotation_->cosine : 1;
    const double sine = rotation_ ? rotation_->sine * (fromSource ? -1 : 1) : 0;
    const PictureView::Gaze turned{gaze.zoom, QTransform(cosine, sine, -sine, cosine, 0, 0).map(gaze.offset)};
    before_->view->setGaze(fromSource ? gaze : turned);
    after_->view->setGaze(fromSource ? turned : gaze);
    forward_->view->setGaze(after_->view->gaze());
    describe();
}

void BeforeAfter::describe() {
    const double zoom = after_->view->gaze().zoom;
    after_->detail->setText(
        !rotation_ ? "" : sizeOf(turned()) + (zoom > 0 ? QString(" · at %1%").arg(qRound(100 * zoom)) : ""));
}

void BeforeAfter::inspect() {
    if (mode_ != Mode::Inspector || !rotation_) {
        return;
    }
    const QPoint start(static_cast<int>(turned().width * 2 / 5), static_cast<int>(turned().height * 2 / 5));
    const QPoint pixel = after_->view->probe().value_or(start);
    const Image& source = before_->view->picture();
    after_->view->setProbe(pixel);
    inspector_->explain(source, PixelTrace(source, *rotation_, pixel), turned().at(pixel.x(), pixel.y()));
    before_->view->update();
}

void BeforeAfter::mapForward() {
    mapIsStale_ = mapping_;
    if (mode_ != Mode::Holes || !rotation_ || mapping_) {
        return;
    }
    mapping_ = true;
    const auto map = std::make_shared<std::optional<ForwardMap>>();
    const auto make = [&workbench = workbench_, map, source = before_->view->picture(),
                       rotation = *rotation_] { workbench.attempt([&] { map->emplace(source, rotation); }); };
    workbench_.inBackground(this, make, [this, map] {
        mapping_ = false;
        if (*map && rotation_) {
            const ForwardMap& made = **map;
            const double share =
                static_cast<double>(made.holes) / static_cast<double>(std::max<std::size_t>(made.covered, 1));
            forward_->view->setPicture(made.picture);
            forward_->view->setGaze(after_->view->gaze());
            forward_->detail->setText(
                made.holes == 0 ? "no holes at this angle"
                                : QString("%1% of the pixels are holes").arg(100 * share, 0, 'g', 3));
        }
        if (mapIsStale_) {
            mapForward();
        }
    });
}

} // namespace speedlab
