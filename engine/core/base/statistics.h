#pragma once

#include <vector>

namespace speedlab {

struct Quartiles {
    double lower = 0;
    double median = 0;
    double upper = 0;
};

/// Interpolates between the order statistics. There must be a sample.
Quartiles quartilesOf(std::vector<double> samples);

/// Whether there are five samples, and the median's standard error is within 2% of it.
bool isSteady(const std::vector<double>& samples);

} // namespace speedlab
