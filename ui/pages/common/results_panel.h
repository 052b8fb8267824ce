#pragma once

#include "ui/charts/result_table.h"
#include "ui/pages/common/export_bar.h"

class QComboBox;
class QLabel;
class QStackedWidget;
class QTabBar;
class QTableView;

namespace speedlab {

class TextTableView;

/// A run's charts behind tabs, the finding, the table of points, the choice of baseline and the exports.
class ResultsPanel : public QWidget {
    Q_OBJECT

public:
    explicit ResultsPanel(Workbench& workbench);

    /// Empties it for another run. The tab that is open stays, unless `kind` names one.
    void reset(const ChartOptions& options, std::optional<ChartKind> kind = {});
    /// The rows' own speedups are shown until a baseline is chosen that is among them.
    void setResults(const ResultSet& set);
    /// DEVICE/VARIANT or MACHINE@DEVICE/VARIANT
    void setBaseline(const std::string& baseline);
    const std::string& baseline() const { return baseline_; }
    /// After the type has changed its size.
    void fitType() { showWords(); }

    /// Adds a tab after the charts', and owns the view.
    void addView(const QString& title, QWidget* view);
    void setViewOffered(QWidget* view, bool offered);
    void showView(QWidget* view);

    ChartView& chart() const { return *chart_; }
    ExportBar& exports() const { return *exports_; }
    /// The row that is selected in the table; or else the fastest of the last case that has an ok one.
    const Result* chosenRow() const;

signals:
    void chosenRowChanged();

protected:
    void changeEvent(QEvent* event) override;

private:
    QWidget* makeTable();
    void addCopiesView();
    void openTab(int index);
    void refresh();
    void listBaselines();
    void showWords();
    void showFinding();
    void fitColumns();

    ResultSet recorded_;
    /// With the chosen baseline.
    ResultSet shown_;
    std::string baseline_;
    ResultTable rows_;

    QTabBar* tabs_;
    QStackedWidget* views_;
    ChartView* chart_;
    TextTableView* published_;
    QLabel* finding_;
    QTableView* table_;
    QComboBox* baselines_;
    ExportBar* exports_;
};

} // namespace speedlab
