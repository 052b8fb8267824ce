#pragma once

#include "core/result.h"
#include "report/charts/chart_options.h"

#include <QWidget>

#include <functional>

/// Both return at once, and call `apply` if the user accepts.
namespace speedlab {

using ApplyOptions = std::function<void(const ChartOptions&)>;

/// The title, and each series' name and visibility.
void askChartLabels(QWidget* parent, const std::vector<Result>& results, const ChartOptions& options,
                    const ApplyOptions& apply);
/// The size of exported charts.
void askChartSize(QWidget* parent, const ChartOptions& options, const ApplyOptions& apply);

} // namespace speedlab
