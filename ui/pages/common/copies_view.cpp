#include "ui/pages/common/copies_view.h"

#include "core/base/text.h"
#include "report/comparison.h"
#include "report/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QPainter>
#include <fmt/format.h>

namespace speedlab {
namespace {

constexpr int stepsDrawn = 24;

double countIn(const Result& row, const char* name) {
    const auto found = row.values.find(name);
    const auto* count = found == row.values.end() ? nullptr : std::get_if<std::int64_t>(&found->second);
    return count == nullptr ? 0 : static_cast<double>(*count);
}

CopiesView::Lane copiesLaneOf(const Result& row, const QString& series) {
    const double steps = countIn(row, "iterations");
    const std::string pace =
        fmt::format("{:.0f} steps of {}", steps, formatSeconds(*row.computeSeconds / steps));
    if (!CopiesView::hasCopies(row)) {
        return {
            series, toQt(pace + (row.ranOnHost() ? "; nothing to copy" : "; copies are not counted")), {}};
    }
    const double copies = countIn(row, "copies");
    return {series,
            toQt(fmt::format("{}; {:.0f} {}, {} in all", pace, copies, copies == 1 ? "copy" : "copies",
                             formatBytes(countIn(row, "copied_bytes")))),
            copies / steps};
}

QString frequencyOfCopies(double copiesPerStep) {
    const bool isOften = copiesPerStep > 0.67;
    const double rounded = std::round(isOften ? copiesPerStep : 1 / copiesPerStep);
    return !isOften       ? QString("a copy about every %1 steps").arg(rounded)
           : rounded == 1 ? QString("a copy a step")
                          : QString("%1 copies a step").arg(rounded);
}

} // namespace

CopiesView::CopiesView() {
    setObjectName("copies");
    setAccessibleName("Copies between host and device");
}

bool CopiesView::hasCopies(const Result& row) {
    return row.isOk() && countIn(row, "copies") > 0 && countIn(row, "iterations") > 0;
}

void CopiesView::setResults(const std::vector<Result>& results, const Result* chosen,
                            const std::map<std::string, std::string>& seriesNames) {
    lanes_.clear();
    if (chosen != nullptr && std::ranges::any_of(results, hasCopies)) {
        heading_ = toQt("Copies between host and device during one solve, at " + caseNameOf(*chosen));
        const std::map<std::string, QString> labels = seriesLabels(results, seriesNames);
        for (const Result& row : results) {
            if (row.isOk() && row.computeSeconds && countIn(row, "iterations") > 0 &&
                row.algorithm == chosen->algorithm && row.precision == chosen->precision &&
                caseNameOf(row) == caseNameOf(*chosen)) {
                lanes_.push_back(copiesLaneOf(row, labels.at(seriesKeyOf(row))));
            }
        }
    }
    update();
}

void CopiesView::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::current();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme.muted);
    if (lanes_.empty()) {
        painter.drawText(rect(), Qt::AlignCenter,
                         "No solve with a right answer has counted its copies here.");
        return;
    }
    const double line = 1.3 * fontMetrics().height();
    const double wide = width();
    painter.drawText(QRectF(0, height() - line, wide, line), Qt::AlignVCenter,
                     QString("A box is a step, and an arrow a copy: %1 steps at the solve's average rate.")
                         .arg(stepsDrawn));
    QFont bold = font();
    bold.setBold(true);
    painter.setFont(bold);
    painter.setPen(theme.text);
    painter.drawText(QRectF(0, 0, wide, line), Qt::AlignCenter, heading_);

    const auto drawn =
        std::ranges::count_if(lanes_, [](const Lane& lane) { return lane.copiesPerStep.has_value(); });
    const double spare = height() - line * (2.3 + 1.4 * static_cast<double>(lanes_.size()));
    const double tall = std::min(spare / std::max(static_cast<double>(drawn), 1.0), 7 * line);
    double top = 1.3 * line;
    for (const Lane& lane : lanes_) {
        const QString name =
            lane.series + (lane.copiesPerStep ? ": " + frequencyOfCopies(*lane.copiesPerStep) : "");
        const double left = wide - fontMetrics().horizontalAdvance(lane.words) - line;
        painter.setPen(theme.text);
        painter.setFont(bold);
        painter.drawText(QRectF(0, top, left, line), Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(name, Qt::ElideLeft, qRound(left)));
        painter.setFont(font());
        painter.drawText(QRectF(0, top, wide, line), Qt::AlignVCenter | Qt::AlignRight, lane.words);
        top += line;
        if (lane.copiesPerStep && tall >= 1.5 * line) {
            paintTraffic(painter, QRectF(0, top, wide, tall), *lane.copiesPerStep);
            top += tall;
        }
        top += 0.4 * line;
    }
}

void CopiesView::paintTraffic(QPainter& painter, const QRectF& box, double copiesPerStep) const {
    const Theme& theme = Theme::current();
    const double thick = std::min<double>(fontMetrics().height(), box.height() / 3);
    const double left = fontMetrics().horizontalAdvance("device") + thick;
    const double step = (box.width() - left) / stepsDrawn;
    const QRectF host(left, box.top() + 2, box.width() - left - 2, thick);
    const QRectF device(left, box.bottom() - thick, step - 2, thick);
    painter.setPen(theme.muted);
    painter.drawText(QRectF(0, host.top(), left, thick), Qt::AlignVCenter | Qt::TextDontClip, "host");
    painter.drawText(QRectF(0, device.top(), left, thick), Qt::AlignVCenter | Qt::TextDontClip, "device");
    painter.fillRect(host, theme.border);
    for (int index = 0; index < stepsDrawn; ++index) {
        painter.fillRect(device.translated(index * step, 0), theme.accent);
    }
    // The direction is not counted, so an arrow has two heads.
    const double head = 4 * theme.scale;
    const int arrows = std::clamp(qRound(copiesPerStep * stepsDrawn), 0, 8 * stepsDrawn);
    painter.setPen(QPen(theme.bad, 1.6 * theme.scale));
    for (int index = 0; index < arrows; ++index) {
        const double x = left + (index + 0.5) * step * stepsDrawn / arrows;
        const QPointF upper(x, host.bottom() + 2);
        const QPointF lower(x, device.top() - 2);
        painter.drawLine(upper, lower);
        for (const double side : {-head, head}) {
            painter.drawLine(upper, upper + QPointF(side, head));
            painter.drawLine(lower, lower + QPointF(side, -head));
        }
    }
}

} // namespace speedlab
