#include "ui/charts/chart_view.h"

namespace speedlab {

ChartView::ChartView(QWidget* parent) : QWidget(parent) {}

void ChartView::setResults(const std::vector<Result>& results) {
    results_ = results;
}
void ChartView::setOptions(const ChartOptions& options) {
    options_ = options;
}
void ChartView::setKind(ChartKind kind) {
    options_.kind = kind;
}
void ChartView::setPlaceholder(const QString& text) {
    placeholder_ = text;
}

} // namespace speedlab
