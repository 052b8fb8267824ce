#pragma once

#include "core/data.h"
#include "core/kernel_source.h"
#include "core/result.h"
#include "core/size.h"
#include "core/value.h"

#include <string>
#include <vector>

namespace speedlab {

/// A file's content, or data that the window holds.
struct Input {
    /// The file's name, without its folder.
    std::string name;
    /// Of the file's bytes. Helpers take equal sums for equal data, and an empty one for new data.
    std::string sha256;
    Data data;
    /// As the user gave it; empty for data from no file.
    std::string path{};
};

/// A problem file and its kernels, as they were when it was opened.
struct ProblemText {
    std::string path;
    std::string json;
    KernelFiles files{};

    bool operator==(const ProblemText&) const = default;
};

/// What is to be computed: the same for every series.
struct Task {
    std::string algorithm;
    /// With inputs, their shape.
    Size size;
    Precision precision = Precision::F32;
    /// The algorithm's parameters.
    Values settings{};
    std::uint64_t seed = 1;
    /// None: generated from the seed.
    std::vector<Input> inputs{};
    /// These two only for a problem file: the file, and the reference's answers once it has given them.
    std::shared_ptr<const ProblemText> definition{};
    std::vector<Data> expected{};
};

/// Joined by commas; empty for generated data.
std::string inputNamesOf(const Task& task);
std::string inputSumsOf(const Task& task);

enum class Timing {
    /// Warm up, check, sample, check again.
    Sampled,
    /// One checked run.
    Once,
    /// One run and a spot check, for a live view.
    Frame,
    /// A later round of a sampled point, of which only the compute time counts: warm up, sample, check.
    Resampled,
    /// Exactly one execution, checked, whose time includes whatever a first one costs.
    Untimed
};

/// One point: a task on one device, done one way.
struct Job {
    Task task;
    std::string device;
    std::string variant;
    /// The variant's parameters, as far as the user has set them.
    Values userParameters{};
    /// Those that were tuned for the device. Unlike the user's, they give way where they do not fit.
    Values tunedParameters{};
    Timing timing = Timing::Sampled;
    double budgetSeconds = 2;
    /// Of one execution, from the series' last point; 0 if unknown.
    double predictedSeconds = 0;
    bool wantsAnswers = false;
    /// Asks for a small picture of the input.
    bool wantsPicture = false;
    /// Takes the place of the variant's own source.
    std::optional<KernelSource> kernel{};
    /// Its buffers get guard bands, and every execution starts from the same contents: for a user's kernel,
    /// and for the stock kernels that it is compared with.
    bool guarded = false;
    /// Its kernel is a stranger's, and may run only in a confined helper.
    bool confined = false;
    /// The last-level cache that a profile has found, which counts before the driver's figure; 0 if none.
    std::uint64_t measuredCacheBytes = 0;

    /// Whether its kernels may be anything at all.
    bool hasUsersCode() const { return kernel || task.definition; }
};

/// A part of what an algorithm computes. The first one is the answer proper.
struct Answer {
    std::string name;
    Data data;
};

/// What a driver says of a kernel that it has built.
struct KernelResources {
    std::string name;
    /// For a work-group.
    Figure localBytes{};
    /// For a work-item.
    Figure privateBytes{};
    /// In work-items.
    Figure largestGroup{};
};

/// What a job gave.
struct Point {
    Result result;
    /// Only if they were asked for and the result is ok.
    std::vector<Answer> answers{};
    std::optional<Image> inputPicture{};
    /// What that picture's colours span, if it is a heat map.
    std::optional<ValueRange> inputRange{};
    /// It failed because the input is unusable, on any device.
    bool inputRefused = false;
    /// The answer proper, if the job has a kernel of its own and the result is wrong.
    std::optional<Data> wrongAnswer{};
    /// Those that a guarded job launched.
    std::vector<KernelResources> kernels{};
    /// The start of what the helper printed on standard output, as a kernel's printf does.
    std::string output{};
};

} // namespace speedlab
