#pragma once

#include "ui/charts/chart_view.h"
#include "ui/controllers/workbench.h"

class QMenu;

namespace speedlab {

/// The buttons that save or copy a chart and its figures.
class ExportBar : public QWidget {
public:
    /// What a report holds besides the machines.
    struct Report {
        std::string title{};
        std::vector<ReportSection> sections{};
        std::vector<TextTable> summaries{};
    };

    ExportBar(Workbench& workbench, ChartView& chart, std::function<ResultSet()> figures);

    /// A page adds its own entries here.
    QMenu& menu() const { return *menu_; }
    /// By default, the chart that is shown.
    std::function<Report()> report;

    /// While there is such a view, PNG and Copy take it in place of the chart. `title` is its tab's.
    void setFrontView(QWidget* view, const QString& title);

    /// Asks for a name, which may have any of the extensions, and writes what goes with that one.
    void save(const QString& extension);
    void copyChart();

private:
    void write(const std::string& path) const;
    QImage frontPicture() const;
    /// The chart's options, with the remembered size.
    ChartOptions options() const;

    Workbench& workbench_;
    ChartView& chart_;
    std::function<ResultSet()> figures_;
    QMenu* menu_;
    QAction* decimalComma_;
    QWidget* frontView_ = nullptr;
    QString frontTitle_;
};

} // namespace speedlab
