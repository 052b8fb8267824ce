#include "io/results_file.h"

#include "core/errors.h"
#include "core/json.h"
#include "io/files.h"

#include <fstream>

namespace speedlab {
namespace {

constexpr std::string_view formatName = "speedlab-results";
constexpr int formatVersion = 1;
constexpr std::uint64_t maxFileBytes = std::uint64_t{256} << 20;
constexpr int maxDepth = 64;

Json originToJson(const Origin& origin) {
    return {{"machine", toJson(origin.machine)}, {"devices", toJson(origin.devices)}};
}

Origin originFromJson(const Json& json) {
    return {machineFromJson(json.at("machine")), listFromJson(json.at("devices"), deviceFromJson)};
}

/// Looks before the parser does, which would first build all that it finds.
void requireShallow(std::string_view text) {
    int depth = 0;
    bool inString = false;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const char letter = text[index];
        if (letter == '"') {
            inString = !inString;
        } else if (inString) {
            index += letter == '\\' ? 1 : 0;
        } else if (letter == ']' || letter == '}') {
            --depth;
        } else if ((letter == '[' || letter == '{') && ++depth > maxDepth) {
            throw InputError("it is nested more than {} deep at byte {}", maxDepth, index);
        }
    }
}

void requireKnownFormat(const Json& json) {
    if (!json.is_object() || json.value("format", Json()) != formatName) {
        throw InputError(R"(these are not Speedlab results: "format" is not "{}")", formatName);
    }
    const Json version = json.value("version", Json());
    if (!version.is_number_integer() || version < 1) {
        throw InputError(R"("version" is not a whole number from 1 up)");
    }
    if (version > formatVersion) {
        throw InputError(
            "these results have format version {}, from a newer Speedlab; this one reads up to {}",
            dumped(version), formatVersion);
    }
}

Result rowFromJson(const Json& json, std::size_t number) {
    try {
        for (const char* name : {"algorithm", "device", "variant", "size", "status"}) {
            if (!json.contains(name) || json.at(name).is_null()) {
                throw InputError("the field '{}' is missing", name);
            }
        }
        return resultFromJson(json);
    } catch (const InputError& error) {
        throw InputError("result {}: {}", number, error.what());
    }
}

ResultSet parseResults(const std::string& text) {
    requireShallow(text);
    const Json json = Json::parse(text);
    requireKnownFormat(json);
    ResultSet set{listFromJson(json.value("other_machines", Json::array()), originFromJson), {}};
    set.origins.insert(set.origins.begin(), originFromJson(json));
    for (const Json& row : json.at("results").get_ref<const Json::array_t&>()) {
        Result& result = set.results.emplace_back(rowFromJson(row, set.results.size() + 1));
        if (result.machine.empty()) {
            result.machine = set.origins.front().machine.label;
        }
    }
    return set;
}

} // namespace

std::string resultsToJson(const ResultSet& set) {
    Json json{{"format", formatName}, {"version", formatVersion}};
    json.update(originToJson(set.origins.empty() ? Origin{} : set.origins.front()));
    for (std::size_t index = 1; index < set.origins.size(); ++index) {
        json["other_machines"].push_back(originToJson(set.origins[index]));
    }
    json["results"] = toJson(set.results);
    return dumped(json, 2) + "\n";
}

ResultSet loadResults(const std::string& path) {
    const std::string text = readFile(path, maxFileBytes);
    try {
        return parseResults(text);
    } catch (const InputError& error) {
        throw InputError("{}: {}", path, error.what());
    } catch (const Json::exception& error) {
        // The library's text starts with its own error code in brackets.
        const std::string_view cause = error.what();
        throw InputError("{}: not a whole results file: {}", path, cause.substr(cause.find("] ") + 2));
    }
}

bool looksLikeResults(const std::string& path) {
    std::string start;
    std::ifstream file(path);
    file.width(8);
    file >> start;
    return start.starts_with('{') || start.starts_with("\xef\xbb\xbf{");
}

} // namespace speedlab
