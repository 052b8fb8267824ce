#include "ui/pages/image/before_after.h"

#include "core/base/text.h"
#include "ui/pages/image/operations/convolution_explanation.h"
#include "ui/pages/image/operations/forward_map.h"
#include "ui/pages/image/operations/rotation_explanation.h"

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

/// In the middle of the middle row. There the neighbours differ, and the blend has something to show.
QPoint sharpestEdgeOf(const Image& picture) {
    const std::size_t y = picture.height / 2;
    std::pair<int, std::size_t> sharpest{0, picture.width / 2};
    for (std::size_t x = picture.width / 3 + 1; x + 1 < picture.width * 2 / 3; ++x) {
        const int level = picture.at(x, y).g;
        const int rise = std::min(level - picture.at(x - 1, y).g, picture.at(x + 1, y).g - level);
        sharpest = std::max(sharpest, {rise, x});
    }
    return {static_cast<int>(sharpest.second), static_cast<int>(y)};
}

QString sizeOf(const Image& picture) {
    return QString("%1 × %2").arg(picture.width).arg(picture.height);
}

} // namespace

BeforeAfter::BeforeAfter(Workbench& workbench)
    : mapping_(workbench), before_(new PicturePane("Before", "before")),
      forward_(new PicturePane("Mapped forward", "forward")), after_(new PicturePane("After", "after")),
      inspector_(new Inspector), pictures_(makeRow({})), hint_(makeParagraph({}, "muted")) {
    for (PicturePane* pane : {before_, forward_, after_}) {
        pictures_->addWidget(pane, 1);
        connect(pane->view, &PictureView::gazeChanged, this, [this, pane] { follow(pane->view); });
    }
    pictures_->setSpacing(12);
    QHBoxLayout* row = makeRow({});
    row->setSpacing(12);
    row->addLayout(pictures_, 2);
    row->addWidget(inspector_, 5);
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
        if (const auto probe = after_->view->probe(); probe && answer().width > 0) {
            const QPointF position = rotation_ ? QPointF(rotation_->sourceX(probe->x(), probe->y()),
                                                         rotation_->sourceY(probe->x(), probe->y()))
                                               : QPointF(*probe);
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
              : "Point at the lower image, or click it and use the arrow keys.");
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

void BeforeAfter::showAnswer(const Image& answer, const Task& task, bool isDraft) {
    rotation_.reset();
    mask_.reset();
    if (task.algorithm == "rotate") {
        rotation_.emplace(task.size[0], task.size[1], task.settings);
    } else {
        mask_ = FilterMask::of(task);
    }
    after_->view->setPicture(answer, isDraft);
    describe();
    inspect();
    mapForward();
}

void BeforeAfter::showTrouble(const QString& text) {
    rotation_.reset();
    mask_.reset();
    inspector_->clear();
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
    after_->detail->setText(answer().width == 0
                                ? ""
                                : sizeOf(answer()) +
                                      (zoom > 0 ? QString(" · at %1%").arg(qRound(100 * zoom)) : ""));
}

void BeforeAfter::inspect() {
    if (mode_ != Mode::Inspector || answer().width == 0) {
        return;
    }
    const QPoint pixel = after_->view->probe() ? *after_->view->probe()
                                               : sharpestEdgeOf(mask_ ? before_->view->picture() : answer());
    const Image& source = before_->view->picture();
    after_->view->setProbe(pixel);
    inspector_->explain(rotation_ ? explainRotation(source, PixelTrace(source, *rotation_, pixel))
                                  : explainConvolution(source, *mask_, pixel),
                        answer().at(pixel.x(), pixel.y()));
    before_->view->update();
}

void BeforeAfter::mapForward() {
    if (mode_ != Mode::Holes || !rotation_) {
        return;
    }
    const auto make = [source = before_->view->picture(), rotation = *rotation_] {
        return ForwardMap(source, rotation);
    };
    mapping_.request(make, [this](const ForwardMap& map) {
        const double percent = 100.0 * static_cast<double>(map.holes) / static_cast<double>(map.covered);
        forward_->view->setPicture(map.picture);
        forward_->view->setGaze(after_->view->gaze());
        forward_->detail->setText(map.holes == 0 ? "no holes at this angle"
                                                 : toQt(formatFigure(percent)) + "% of the pixels are holes");
    });
}

} // namespace speedlab
