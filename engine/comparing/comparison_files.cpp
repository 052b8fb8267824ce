#include "comparing/cases.h"
#include "comparing/comparison_text.h"
#include "comparing/differences.h"
#include "core/base/text.h"
#include "core/messages/json.h"
#include "planning/parameter_sweep.h"

#include <algorithm>

namespace speedlab {
namespace {

Json textOrNull(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

Json pointToJson(const Result& row) {
    Values settings = algorithmSettingsOf(row);
    if (const std::optional<SweptValue> swept = sweptValueOf(row)) {
        settings.try_emplace(swept->name, swept->value);
    }
    return {{"algorithm", row.algorithm},
            {"precision", textOrNull(row.precision)},
            {"size", row.size},
            {"input", textOrNull(row.input)},
            {"settings", toJson(settings)},
            {"device", row.device},
            {"device_name", textOrNull(row.deviceName)},
            {"variant", row.variant}};
}

Json pairToJson(const PointPair& pair) {
    Json json = pointToJson(pair.newer);
    json.update({{"ratio", jsonOrNull(pair.ratio)},
                 {"verdict", changes.nameOf(pair.change)},
                 {"old_device", pair.older.device},
                 {"old_device_name", textOrNull(pair.older.deviceName)}});
    for (const auto& [side, row] :
         {std::pair<std::string, const Result*>("old", &pair.older), {"new", &pair.newer}}) {
        json[side + "_status"] = toText(row->status);
        json[side + "_s"] = jsonOrNull(row->computeSeconds);
        json[side + "_q1_s"] = jsonOrNull(row->computeQ1Seconds);
        json[side + "_q3_s"] = jsonOrNull(row->computeQ3Seconds);
    }
    json["note"] = textOrNull(noteOn(pair));
    return json;
}

Json runSideToJson(const std::string& name, const std::vector<Origin>& origins) {
    return {{"name", name}, {"machine", toJson(origins.empty() ? Machine{} : origins.front().machine)}};
}

std::string comparisonCell(const Json& value, CsvStyle style) {
    if (value.is_object()) {
        std::vector<std::string> parts;
        for (const auto& [name, setting] : valuesFromJson(value)) {
            parts.push_back(name + "=" + toText(setting));
        }
        return csvText(joined(parts, " "));
    }
    if (!value.is_number()) {
        return value.is_null() ? "" : csvText(value.get<std::string>());
    }
    std::string text = dumped(value);
    std::ranges::replace(text, '.', style == CsvStyle::Plain ? '.' : ',');
    return text;
}

} // namespace

std::string comparisonToJson(const RunComparison& comparison, const RunNames& names) {
    Json json{{"format", "speedlab-comparison"},
              {"version", 1},
              {"old", runSideToJson(names.older, comparison.olderOrigins)},
              {"new", runSideToJson(names.newer, comparison.newerOrigins)},
              {"threshold", comparison.threshold},
              {"differences", Json::array()},
              {"rows", Json::array()},
              {"unmatched", Json::array()},
              {"geometric_mean", jsonOrNull(comparison.geometricMean())}};
    for (const Difference& one : differencesOf(comparison)) {
        json["differences"].push_back({{"subject", one.subject}, {"old", one.older}, {"new", one.newer}});
    }
    for (const PointPair& pair : comparison.pairs) {
        json["rows"].push_back(pairToJson(pair));
    }
    for (const auto& [side, rows] :
         {std::pair("old", &comparison.onlyOlder), std::pair("new", &comparison.onlyNewer)}) {
        for (const Result& row : *rows) {
            json["unmatched"]
                .emplace_back(pointToJson(row))
                .update({{"status", toText(row.status)}, {"only_in", side}});
        }
    }
    return dumped(json, 2) + "\n";
}

std::string comparisonToCsv(const RunComparison& comparison, CsvStyle style) {
    const auto line = [style](const PointPair& pair, bool isHeading) {
        const Json fields = pairToJson(pair);
        std::vector<std::string> cells;
        for (const auto& [name, value] : fields.get_ref<const Json::object_t&>()) {
            cells.push_back(isHeading ? name : comparisonCell(value, style));
        }
        return joined(cells, style == CsvStyle::Plain ? "," : ";") + "\n";
    };
    std::string text = line({}, true);
    for (const PointPair& pair : comparison.pairs) {
        text += line(pair, false);
    }
    return text;
}

} // namespace speedlab
