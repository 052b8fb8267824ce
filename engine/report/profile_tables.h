#pragma once

#include "report/profile.h"
#include "report/suite_tables.h"

namespace speedlab {

/// Devices across; down, the levels of memory, local memory, transfers, a launch and the types of arithmetic.
TextTable profileTable(const std::vector<Result>& results);

/// "Read bandwidth against the working set"
std::string titleOf(ProfileChart chart);

/// One curve of a chart, or one device's bars.
struct ProfileSeries {
    std::string key;
    std::string label;
    std::vector<Result> rows;
};

/// One for each device, and for transfers one for each of its directions and kinds of memory.
std::vector<ProfileSeries> profileSeriesOf(ProfileChart chart, const std::vector<Result>& results);

/// A chart of curves as figures: its series across, and bytes down.
TextTable curveTable(ProfileChart chart, const std::vector<Result>& results);

/// The caches that one device's rows show; empty if there are none, or several devices.
std::string cachesSentence(const std::vector<Result>& results);

/// For each probe of a device that was not ok, the first reason. Probes with the same share a line.
std::vector<std::string> profileGapsOf(const std::vector<Result>& results);

} // namespace speedlab
