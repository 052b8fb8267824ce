#pragma once

#include "core/device.h"
#include "runner/setup.h"

namespace speedlab {

/// One curve: a variant on a device.
struct Series {
    Device device;
    std::string variant;
    Values tuning{};

    /// "opencl:0.0/tuned"
    std::string id() const { return device.id + "/" + variant; }
};

struct Case {
    Task task;
    /// It comes from a range, and is skipped by a series that has become too slow.
    bool optional = false;
};

/// A Setup with every name resolved and every default filled in. Its points are taken case by case,
/// so that the curves grow together.
struct Plan {
    std::vector<Series> series;
    std::vector<Case> cases;
    /// The id of one of the series.
    std::string baseline;
    Timing timing = Timing::Sampled;
    double budgetSeconds = 2;
    double timeoutSeconds = 60;
    /// What the user should be told, such as a fall back to f32.
    std::vector<std::string> notes{};

    /// The last point brings its answers.
    bool wantsAnswers = false;
    /// Each case brings a picture of its input, with its first ok point.
    bool wantsPictures = false;

    std::size_t pointCount() const { return series.size() * cases.size(); }
};

/// Throws an InputError that names what is wrong with the set-up.
Plan makePlan(const Setup& setup, const Inventory& inventory);

} // namespace speedlab
