#pragma once

#include "core/result.h"

#include <QStringList>

#include <map>

/// Results in words, for legends, tables and tool tips.
namespace speedlab {

/// Without trade marks, clock rates and PoCL's prefix, which would fill a legend.
QString shortened(const std::string& textWithDeviceNames);
/// By seriesKeyOf(): the user's own name, or else a short one. No two of the short ones are alike.
std::map<std::string, QString> seriesLabels(const std::vector<Result>& results,
                                            const std::map<std::string, std::string>& ownNames = {});
/// The catalogue's title, or the id of an algorithm that this release does not know.
QString algorithmTitle(const std::string& id);
/// Whether the rows' rate is best told in GB/s, and not in GFLOP/s.
bool isRatedInBytes(const std::vector<Result>& results);
/// "63.0 TFLOP/s" or "41.5 GB/s", as suits its algorithm; empty if it has no rate.
std::string rateTextOf(const Result& row);
/// Whether it went wrong. A point that was skipped or cancelled did not.
bool hasFailed(const Result& row);
/// One of its `values`, with the digits that its precision holds.
std::string answerFigureOf(const Result& row, const std::string& name);
/// All of a point's figures, one to a line.
QString describePoint(const Result& row);

/// The different values of one field, in the order of the rows.
std::vector<std::string> distinct(const std::vector<Result>& results, std::string Result::* field);

} // namespace speedlab
