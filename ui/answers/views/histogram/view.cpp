#include "found/answer_views.h"
#include "ui/answers/answer_panel.h"
#include "ui/answers/number_table.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace speedlab {
namespace {

/// A bar for each level of one channel. The tallest fills the height.
class LevelBars : public QWidget {
public:
    LevelBars(const Matrix& counts, std::size_t channel) : channel_(channel) {
        for (std::size_t level = 0; level < counts.rows; ++level) {
            counts_.push_back(counts.at(level, channel));
        }
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    }

    std::size_t commonestLevel() const { return std::ranges::max_element(counts_) - counts_.begin(); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const Theme& theme = Theme::current();
        const double margin = fontMetrics().horizontalAdvance("255") / 2.0;
        const QRectF plot = QRectF(rect()).adjusted(margin, 0, -margin, -fontMetrics().height() - 2);
        const double step = plot.width() / static_cast<double>(counts_.size());
        QPainter painter(this);
        for (const int level : {0, 64, 128, 192, 255}) {
            const double x = plot.left() + (level + 0.5) * step;
            painter.setPen(theme.grid);
            painter.drawLine(QPointF(x, plot.top()), QPointF(x, plot.bottom()));
            painter.setPen(theme.muted);
            painter.drawText(QRectF(x - 2 * margin, plot.bottom() + 2, 4 * margin, fontMetrics().height()),
                             Qt::AlignCenter, QString::number(level));
        }
        painter.drawLine(plot.bottomLeft(), plot.bottomRight());
        // The series' colours that are nearest to red, green and blue.
        const QColor colour = theme.seriesColour(std::array{1, 2, 0}.at(channel_));
        const double tallest = counts_[commonestLevel()];
        for (std::size_t level = 0; level < counts_.size(); ++level) {
            const double height =
                counts_[level] > 0 ? std::max(plot.height() * counts_[level] / tallest, 1.0) : 0;
            painter.fillRect(QRectF(plot.left() + static_cast<double>(level) * step, plot.bottom() - height,
                                    std::max(step, 1.0), height),
                             colour);
        }
    }

private:
    std::size_t channel_;
    std::vector<double> counts_;
};

} // namespace

QWidget* histogramView(Workbench& workbench, const Task& task, const Point& point) {
    const Matrix& counts = answerNamed(point, "counts");
    QVBoxLayout* channels = makeColumn({});
    channels->setSpacing(4);
    for (std::size_t channel = 0; channel < counts.columns; ++channel) {
        const QString name = std::array{"Red", "Green", "Blue"}.at(channel);
        auto* bars = new LevelBars(counts, channel);
        bars->setObjectName(name.toLower() + "Bars");
        bars->setAccessibleName(name + ": pixels by level");
        auto* peak = new ElidedLabel("muted");
        peak->setObjectName(name.toLower() + "Peak");
        peak->setText(QString("pixels by level; the most, %1, at %2")
                          .arg(counts.at(bars->commonestLevel(), channel), 0, 'f', 0)
                          .arg(bars->commonestLevel()));
        QHBoxLayout* heading = makeRow({makeLabel(name, "section"), peak});
        heading->setStretch(1, 1);
        channels->addLayout(heading);
        channels->addWidget(bars, 1);
    }
    auto* view = new AnswerPanel(workbench, task, point);
    QHBoxLayout* row = makeRow({});
    row->setSpacing(12);
    row->addWidget(view->makeOriginalPane(), 3);
    row->addWidget(makeCard(channels), 4);
    row->addWidget(makeNumberTable(counts, {"Red", "Green", "Blue"}, 0), 3);
    view->setLayout(row);
    return view;
}

} // namespace speedlab
