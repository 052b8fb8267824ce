#include "results/results_file.h"

#include "core/base/text.h"
#include "io/files/files.h"
#include "io/files/reading.h"
#include "results/json_file.h"

#include <filesystem>
#include <fstream>

namespace speedlab {
namespace {

constexpr JsonFormat resultsFormat{"speedlab-results", 1, "results file"};

Json originToJson(const Origin& origin) {
    return {{"machine", toJson(origin.machine)}, {"devices", toJson(origin.devices)}};
}

Origin originFromJson(const Json& json) {
    return {machineFromJson(json.at("machine")), listFromJson(json.at("devices"), deviceFromJson)};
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

ResultSet setFromJson(const Json& json) {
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
    Json json = resultsFormat.header();
    json.update(originToJson(set.origins.empty() ? Origin{} : set.origins.front()));
    for (std::size_t index = 1; index < set.origins.size(); ++index) {
        json["other_machines"].push_back(originToJson(set.origins[index]));
    }
    json["results"] = toJson(set.results);
    return dumped(json, 2) + "\n";
}

ResultSet resultsFromJson(std::string_view text) {
    const std::size_t start = text.find_first_not_of(" \t\r\n\xef\xbb\xbf");
    if (start == std::string_view::npos) {
        throw InputError("not a whole results file: it is empty");
    }
    if (text[start] != '{' && text[start] != '[') {
        throw InputError("not a whole results file: it is not JSON, which --export FILE.json writes");
    }
    ResultSet set = resultsFormat.read(text, setFromJson);
    // Release 0.1 stated a partition's size only in its id, where the point did not run.
    for (Result& row : set.results) {
        const std::vector<std::string> parts = split(row.device, ':');
        if (const auto units = parts.size() == 3 && !row.isOk() ? parseInteger(parts.back()) : std::nullopt) {
            row.parameters.try_emplace("compute_units", *units);
        }
    }
    labelResults(set);
    return set;
}

ResultSet loadResults(const std::string& path) {
    const std::string text = readFile(path, JsonFormat::maxFileBytes);
    return naming(path, [&] { return resultsFromJson(text); });
}

bool looksLikeResults(const std::string& path) {
    std::string start;
    std::ifstream file(std::filesystem::path(path), std::ios::binary);
    file.width(8);
    file >> start;
    return start.starts_with('{') || start.starts_with("\xef\xbb\xbf{");
}

} // namespace speedlab
