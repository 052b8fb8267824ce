#include "report/charts/chart_kinds.h"

#include <algorithm>
#include <cmath>

namespace speedlab {

void layOutSweptValues(ChartModel& chart, const ChartSource& source) {
    const std::vector<ResultGrid::Column>& columns = source.grid.columns;
    const bool isCurve =
        columns.size() > 1 && std::ranges::all_of(columns, [](const ResultGrid::Column& column) {
            return column.sweptNumber.has_value();
        });
    chart.form = isCurve ? ChartModel::Form::Curves : ChartModel::Form::Bars;
    std::vector<double> places;
    for (const ResultGrid::Column& column : columns) {
        places.push_back(isCurve ? *column.sweptNumber : static_cast<double>(places.size()));
        chart.x.namedTicks.push_back({places.back(), column.label});
    }
    // The scale that spaces the values more evenly: logarithmic for 4, 8, 16, and linear for 15, 30, 45.
    const auto leastGap = [&places](auto scaled) {
        double least = 1;
        for (std::size_t index = 1; index < places.size(); ++index) {
            least = std::min(least, (scaled(places[index]) - scaled(places[index - 1])) /
                                        (scaled(places.back()) - scaled(places.front())));
        }
        return least;
    };
    chart.x.isLogarithmic = isCurve && places.front() > 0 && leastGap([](double place) {
                                                                 return std::log(place);
                                                             }) > leastGap(std::identity());
    chart.x.fit(places, 0.04, 0.04);
    chart.x.title = source.grid.sweptName;
}

} // namespace speedlab
