#pragma once

#include "core/precision.h"

#include <map>
#include <string>
#include <vector>

namespace speedlab {

/// Parameters by name, as --set takes them. All sizes below are in the form of --size.
using TypedSettings = std::map<std::string, std::string>;

/// A row of the suite `peers`, at sizes that fill a device of that type and lie well beyond its cache.
struct Benchmark {
    Precision precision;
    /// Empty where it is not run on that type.
    std::string cpuSizes{};
    std::string gpuSizes{};
    TypedSettings settings{};
    /// The settings fix the number of steps, so the tuner takes them too.
    bool fixesSteps = false;
};

/// A setting that is a whole number, which the suite `survey` draws log-uniformly.
struct SettingRange {
    std::string name;
    std::size_t least;
    std::size_t most;
};

/// Where the suite `survey` draws its cases: from these sizes up to a benchmark's, with any of each
/// parameter's choices.
struct Survey {
    /// About where the peer takes 50 µs on that type of device, or the least that is of use if it never does.
    /// Empty where it is not run on that type.
    std::string cpuLeast{};
    std::string gpuLeast{};
    /// The most by which one extent of a size exceeds another.
    double mostAspect = 8;
    /// Those that have a peer; empty for all.
    std::vector<Precision> precisions{};
    std::vector<SettingRange> ranges{};
    /// These are not drawn.
    TypedSettings settings{};
};

struct TestCase {
    std::string sizes;
    TypedSettings settings{};
};

/// Where every variant must be right. Each case runs in each precision, and with each choice of each
/// parameter.
struct Conformance {
    /// 1, primes, a tile less and plus one, tall and wide shapes. Users' kernels are tried at these sizes
    /// too.
    TestCase awkward;
    /// The same, small enough for Oclgrind. It has no sizes if none is.
    TestCase simulated;
    /// For `tuned`: several of the largest tiles, and several work-groups on each core. May be empty.
    std::string largeSize{};
    /// For paths of their own. These run as they are.
    std::vector<TestCase> more{};
    std::vector<TestCase> moreSimulated{};
};

/// Sizes that suit most algorithms on vectors, on matrices or images, and on square systems.
constexpr const char* awkwardVectors = "1,2,31,255,257,1023,1025,65537,1000003";
constexpr const char* simulatedVectors = "1,67,1031";
constexpr const char* awkwardMatrices = "1,2,31,33,63,65,131,259x3,3x259,1x67,67x1,97x150";
constexpr const char* simulatedMatrices = "1,19,35x5,5x35";
constexpr const char* awkwardSystems = "1,2,31,63,65,257,521";
constexpr const char* simulatedSystems = "1,17";

/// What lists, suites and tests need to know of an algorithm.
struct Facts {
    /// Lists are in the rising order of this.
    int position = 0;
    /// A form starts at it, for its kind of operand.
    bool isShowcase = false;
    /// The sizes of the suite `scorecard` and of its short form, which are the same on every machine.
    std::string scorecardSize{};
    std::string shortScorecardSize{};
    /// The first that suits a device is also the tuner's default.
    std::vector<Benchmark> benchmarks{};
    /// False where host/openmp is far behind the library, and too slow to run at the benchmark's sizes.
    bool openMpIsPeer = true;
    Survey survey{};
    Conformance conformance{};
};

} // namespace speedlab
