#include "report/charts/chart_axis.h"

#include "core/base/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace speedlab {
namespace {

/// Beyond these, the arithmetic of a range would overflow.
constexpr double smallest = 1e-100;
constexpr double largest = 1e100;

std::vector<double> evenSteps(double from, double to, int most) {
    const double rough = (to - from) / most;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : 2);
    std::vector<double> steps;
    for (int count = 0; count <= most && (std::ceil(from / step) + count) * step <= to; ++count) {
        steps.push_back((std::ceil(from / step) + count) * step + 0.0);
    }
    return steps;
}

std::vector<double> decadeSteps(double from, double to, int most) {
    const double decades = std::log10(to) - std::log10(from);
    if (decades < 0.8) {
        return evenSteps(from, to, most);
    }
    const std::vector<double> factors = 3 * decades <= most   ? std::vector{1.0, 2.0, 5.0}
                                        : 2 * decades <= most ? std::vector{1.0, 3.0}
                                                              : std::vector{1.0};
    const int stride = static_cast<int>(std::ceil(decades / most));
    std::vector<double> steps;
    for (int power = static_cast<int>(std::floor(std::log10(from))); power <= std::log10(to); ++power) {
        for (const double factor : factors) {
            if (const double step = factor * std::pow(10, power);
                power % stride == 0 && step >= from && step <= to) {
                steps.push_back(step);
            }
        }
    }
    return steps;
}

} // namespace

bool ChartAxis::canShow(double value) const {
    return value < largest && value > (isLogarithmic ? smallest : -largest);
}

void ChartAxis::fit(const std::vector<double>& values, double spareBelow, double spareAbove) {
    std::vector<double> places;
    for (const double value : values) {
        if (canShow(value)) {
            places.push_back(isLogarithmic ? std::log10(value) : value);
        }
    }
    auto [low, high] = places.empty() ? std::ranges::min_max_result{0.0, 1.0} : std::ranges::minmax(places);
    if (isLogarithmic) {
        // Noise must not fill the chart, so it spans a factor of four at least.
        const double missing = std::max(0.0, 0.6 - (high - low));
        low -= missing / 2;
        high += missing / 2;
    } else if (high == low) {
        high += 1;
    }
    lower = low - spareBelow * (high - low);
    upper = high + spareAbove * (high - low);
    if (isLogarithmic) {
        lower = std::pow(10, lower);
        upper = std::pow(10, upper);
    }
}

std::vector<Tick> ChartAxis::ticks(double from, double to, int most) const {
    most = std::max(most, 2);
    std::vector<Tick> chosen;
    if (!namedTicks.empty()) {
        // Categories are all named. Sizes are left out where their labels would touch.
        const double gap = std::pow(to / from, 1.0 / most);
        for (const Tick& tick : namedTicks) {
            if (tick.position >= from && tick.position <= to &&
                (!isLogarithmic || chosen.empty() || tick.position >= chosen.back().position * gap)) {
                chosen.push_back(tick);
            }
        }
        return chosen;
    }
    static const QRegularExpression idleZeros(R"((\.\d*[1-9])0+(?![\de])|\.0+(?![\de]))");
    for (const double step : isLogarithmic ? decadeSteps(from, to, most) : evenSteps(from, to, most)) {
        chosen.push_back({step, step == 0 ? "0" : textOf(step).replace(idleZeros, "\\1")});
    }
    if (placeOfZero > 0) {
        const double clear = placeOfZero * std::pow(to / from, 0.8 / most);
        std::erase_if(chosen, [clear](const Tick& tick) { return tick.position < clear; });
        chosen.insert(chosen.begin(), {placeOfZero, "0"});
    }
    return chosen;
}

QString ChartAxis::textOf(double value) const {
    if (unit == Unit::Flops || unit == Unit::Bytes) {
        return QString::fromStdString(formatRate(value, unit == Unit::Flops ? "FLOP/s" : "B/s"));
    }
    return QString::fromStdString(unit == Unit::Seconds
                                      ? formatSeconds(value)
                                      : formatFigure(value) + (unit == Unit::Times ? "×" : ""));
}

} // namespace speedlab
