#include "ui/charts/chart_view.h"

#include "ui/charts/chart_dialogs.h"
#include "ui/charts/chart_plot.h"
#include "ui/widgets/controls.h"

#include <QMouseEvent>
#include <QToolTip>

namespace speedlab {

ChartView::ChartView(QWidget* parent) : QWidget(parent), plot_(std::make_unique<ChartPlot>(false)) {
    setLayout(makeColumn({plot_->widget()}));
    setMinimumSize(280, 200);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName("Chart");
    plot_->widget()->setFocusPolicy(Qt::NoFocus);
    plot_->widget()->installEventFilter(this);
    pause_.setSingleShot(true);
    pause_.setTimerType(Qt::PreciseTimer);
    pause_.setInterval(500);
    connect(&pause_, &QTimer::timeout, this, [this] {
        if (isStale_) {
            redraw();
            pause_.start();
        }
    });
    redraw();
}

ChartView::~ChartView() {
    plot_->widget()->removeEventFilter(this);
}

void ChartView::setResults(const std::vector<Result>& results) {
    results_ = results;
    isStale_ = true;
    if (results.empty()) {
        // The next run's first points need not wait.
        redraw();
        pause_.stop();
    } else if (!pause_.isActive()) {
        redraw();
        pause_.start();
    }
}

void ChartView::setOptions(const ChartOptions& options) {
    options_ = options;
    redraw();
}

void ChartView::setKind(ChartKind kind) {
    options_.kind = kind;
    redraw();
}

void ChartView::setPlaceholder(const QString& text) {
    placeholder_ = text;
    redraw();
}

void ChartView::redraw() {
    isStale_ = false;
    ChartModel chart = makeChart(results_, options_);
    if (results_.empty() && !placeholder_.isEmpty()) {
        chart.absence = placeholder_;
    }
    setAccessibleDescription(chart.title);
    plot_->show(std::move(chart), Theme::current());
}

void ChartView::editLabels() {
    askChartLabels(this, results_, options_, [this](const ChartOptions& edited) {
        setOptions(edited);
        emit labelsEdited();
    });
}

void ChartView::hover(const QMouseEvent& event) {
    const bool onLegend = plot_->seriesAt(event.position()) != nullptr;
    plot_->widget()->setCursor(onLegend ? Qt::PointingHandCursor : Qt::ArrowCursor);
    QString tip = onLegend ? "Click to hide or show this series" : plot_->tipAt(event.position());
    if (tip.isEmpty() && plot_->isZoomed()) {
        tip = "Double-click to see the whole chart";
    }
    QToolTip::showText(event.globalPosition().toPoint(), plainTip(tip), this);
}

void ChartView::click(const QMouseEvent& event) {
    if (const ChartSeries* series = plot_->seriesAt(event.position()); series != nullptr) {
        if (options_.hidden.erase(series->key) == 0) {
            options_.hidden.insert(series->key);
        }
        redraw();
        emit labelsEdited();
    } else if (event.type() == QEvent::MouseButtonDblClick) {
        plot_->resetZoom();
        if (!results_.empty() && plot_->frame().isOnTitle(event.position())) {
            editLabels();
        }
    }
}

bool ChartView::eventFilter(QObject* watched, QEvent* event) {
    if (const auto* mouse = dynamic_cast<QMouseEvent*>(event); mouse != nullptr) {
        if (event->type() == QEvent::MouseMove && mouse->buttons() == Qt::NoButton) {
            hover(*mouse);
        } else if (mouse->button() == Qt::LeftButton && event->type() != QEvent::MouseButtonRelease) {
            click(*mouse);
        }
    }
    return QWidget::eventFilter(watched, event);
}

void ChartView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) {
        redraw();
    }
    QWidget::changeEvent(event);
}

void ChartView::keyPressEvent(QKeyEvent* event) {
    constexpr double step = 0.8;
    if (event->key() == Qt::Key_Plus || event->key() == Qt::Key_Equal) {
        plot_->zoom(step);
    } else if (event->key() == Qt::Key_Minus) {
        plot_->zoom(1 / step);
    } else if (event->key() == Qt::Key_0) {
        plot_->resetZoom();
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace speedlab

#include "moc_chart_view.cpp"
