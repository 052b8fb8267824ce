#pragma once

#include "ui/charts/chart_export.h"

#include <QWidget>

namespace speedlab {

/// A live chart in the window's theme: hover for a point's figures, wheel to zoom, click the legend to hide
/// a series. Rows are told apart by seriesKeyOf(), and their speedups must be filled in (applyBaseline).
class ChartView : public QWidget {
    Q_OBJECT

public:
    explicit ChartView(QWidget* parent = nullptr);

    /// Cheap to call often: the chart is drawn again at most twice a second.
    void setResults(const std::vector<Result>& results);
    /// Their width and height count only in exports.
    void setOptions(const ChartOptions& options);
    void setKind(ChartKind kind);
    /// What it says while there is nothing to draw.
    void setPlaceholder(const QString& text);

    const std::vector<Result>& results() const { return results_; }
    const ChartOptions& options() const { return options_; }

private:
    std::vector<Result> results_;
    ChartOptions options_;
    QString placeholder_;
};

} // namespace speedlab
