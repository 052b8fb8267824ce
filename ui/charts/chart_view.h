#pragma once

#include "report/charts/chart_model.h"
#include "ui/charts/chart_export.h"

#include <QTimer>
#include <QWidget>

#include <memory>

namespace speedlab {

class ChartPlot;

/// A live chart in the window's theme: hover for a point's figures, wheel to zoom, click the legend to hide
/// a series. Rows are told apart by seriesKeyOf(), and their speedups must be filled in (applyBaseline).
class ChartView : public QWidget {
    Q_OBJECT

public:
    explicit ChartView(QWidget* parent = nullptr);
    ~ChartView() override;

    /// Cheap to call often: the chart is drawn again at most twice a second.
    void setResults(const std::vector<Result>& results);
    /// Their width and height count only in exports.
    void setOptions(const ChartOptions& options);
    void setKind(ChartKind kind);
    /// What it says while there are no results.
    void setPlaceholder(const QString& text);

    const std::vector<Result>& results() const { return results_; }
    /// With what the user has hidden or renamed.
    const ChartOptions& options() const { return options_; }
    /// What is drawn at the moment.
    const ChartPlot& plot() const { return *plot_; }

    /// Opens a dialog for the title, and for the series' names and visibility.
    void editLabels();

signals:
    /// Also when a series is hidden or shown.
    void labelsEdited();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void redraw();
    void hover(const QMouseEvent& event);
    void click(const QMouseEvent& event);

    std::vector<Result> results_;
    ChartOptions options_;
    QString placeholder_;
    std::unique_ptr<ChartPlot> plot_;
    QTimer pause_;
    bool isStale_ = false;
};

} // namespace speedlab
