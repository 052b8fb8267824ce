#pragma once

#include "core/device.h"
#include "planning/setup.h"

namespace speedlab {

/// One curve: a variant on a device.
struct Series {
    Device device;
    std::string variant;
    /// As far as the user has set them.
    Values userParameters{};

    /// The user's source, in place of the variant's.
    std::optional<KernelSource> kernel{};
    /// Where that source runs first, at a small size, if a hang on `device` would freeze a display.
    std::optional<Device> trialDevice{};
    /// For a problem file: where its reference gives the right answers.
    std::optional<Device> referenceDevice{};

    std::string label() const { return kernel ? kernel->name : variant; }
    /// "opencl:0.0/tuned"
    std::string id() const { return device.id + "/" + label(); }
};

struct Case {
    Task task;
    /// It comes from a range, and is skipped by a series that has become too slow.
    bool optional = false;
};

/// The key of a row's `parameters` that names those of its variant's which the user set, joined by commas.
constexpr const char* setByUserKey = "set_by_user";

/// One value of a swept parameter.
struct SweptValue {
    std::string name;
    Value value;

    bool operator==(const SweptValue&) const = default;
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
    /// The devices' peaks are measured first, unless they are remembered.
    bool wantsPeaks = false;
    /// The same case follows in another plan, so the helpers hold on to its input.
    bool keepsInput = false;
    int rounds = 1;
    /// Its OpenCL jobs are guarded; see Job::guarded.
    bool guarded = false;
    /// Where users' kernels are tried besides, without being timed.
    std::vector<Task> awkwardCases{};
    /// One of those also goes to Oclgrind.
    bool reviewsRaces = true;
    /// Users' kernels run in confined helpers, which end with the plan.
    bool confined = false;
    /// Where OpenCL kernels' accesses are counted, if they are.
    std::optional<Task> countedCase{};
    /// Its place in a sweep, which is a plan for each value.
    std::optional<SweptValue> swept{};

    std::size_t pointCount() const { return series.size() * cases.size(); }
};

/// What a plan is doing at the moment.
struct Activity {
    /// Of the point under way, counted from 0.
    std::size_t index = 0;
    std::size_t count = 0;
    std::string series;
    std::string size;
    /// "generating", "building", "running", "checking", "reviewing" or "counting"
    std::string phase;
    /// Of the whole plan, from the points so far; a rough guess.
    double secondsLeft = 0;
};

/// Throws an InputError that names what is wrong with the set-up.
Plan makePlan(const Setup& setup, const Inventory& inventory);

} // namespace speedlab
