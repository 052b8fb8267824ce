#pragma once

#include "core/result.h"

#include <string>

/// Saved timings, as docs/formats.md describes them.
namespace speedlab {

std::string resultsToJson(const ResultSet& set);
/// Throws an InputError that names the cause.
ResultSet resultsFromJson(std::string_view text);
/// Throws an InputError that names the file and the cause.
ResultSet loadResults(const std::string& path);
/// Whether the file starts as JSON does, which no image or matrix does.
bool looksLikeResults(const std::string& path);

enum class CsvStyle {
    /// Commas and decimal points.
    Plain,
    /// Semicolons and decimal commas, for spreadsheets in locales that write numbers so.
    DecimalComma
};

/// A cell that stays text in a spreadsheet, in either style.
std::string csvText(std::string text);

std::string resultsToCsv(const std::vector<Result>& results, CsvStyle style = CsvStyle::Plain);

} // namespace speedlab
