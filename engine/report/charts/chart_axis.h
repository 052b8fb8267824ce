#pragma once

#include <QString>

#include <vector>

namespace speedlab {

struct Tick {
    double position = 0;
    QString label;
};

struct ChartAxis {
    /// Flops and Bytes are in billions a second, as results hold them.
    enum class Unit { Plain, Seconds, Times, Flops, Bytes };

    QString title{};
    bool isLogarithmic = true;
    Unit unit = Unit::Plain;
    double lower = 1;
    double upper = 10;
    /// If there are any, they take the place of round numbers.
    std::vector<Tick> namedTicks{};
    /// Where a logarithmic axis shows zero, below all other values; 0 if it does not.
    double placeOfZero = 0;

    /// False for what is not finite, and on a logarithmic axis for zero and less.
    bool canShow(double value) const;
    /// Sets the range to hold the values, with a share of it spare at each end.
    void fit(const std::vector<double>& values, double spareBelow, double spareAbove);
    /// About `most` ticks or fewer, for a range that may be zoomed.
    std::vector<Tick> ticks(double from, double to, int most) const;
    /// Three digits and the unit.
    QString textOf(double value) const;
};

} // namespace speedlab
