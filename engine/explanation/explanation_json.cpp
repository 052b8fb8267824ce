#include "explanation/explanation_json.h"

#include "explanation/traffic.h"

namespace speedlab {
namespace {

Json trafficJson(Json json, const Traffic& traffic) {
    json.update({{"global_load_bytes", traffic.globalLoadBytes},
                 {"global_store_bytes", traffic.globalStoreBytes},
                 {"local_load_bytes", traffic.localLoadBytes},
                 {"local_store_bytes", traffic.localStoreBytes},
                 {"atomics", traffic.atomics()},
                 {"sectors", traffic.sectors},
                 {"bank_conflicts", traffic.bankConflicts},
                 {"coalescing", jsonOrNull(traffic.coalescing())},
                 {"bank_conflict_ways", jsonOrNull(traffic.bankConflictWays())},
                 {"atomic_conflict_ways", jsonOrNull(traffic.atomicConflictWays())},
                 {"active_lanes", jsonOrNull(traffic.activeLanes())}});
    return json;
}

/// Of a Fault or a Hint.
template <typename Remark>
Json remarksJson(const std::vector<Remark>& remarks) {
    Json array = Json::array();
    for (const Remark& remark : remarks) {
        array.push_back({{"kind", toText(remark.kind)},
                         {"file", remark.place.file},
                         {"line", remark.place.line},
                         {"message", remark.description + " " + remark.remedy}});
    }
    return array;
}

} // namespace

Json totalsJson(const Counts& counts) {
    Json json = trafficJson(Json::object(), totalTraffic(counts.trace));
    json.update({{"barriers", counts.trace.barriers}, {"launches", counts.trace.launches}});
    return json;
}

Json toJson(const KernelResources& kernel) {
    const auto whole = [](Figure figure) {
        return figure ? Json(static_cast<std::int64_t>(*figure)) : Json();
    };
    return {{"name", kernel.name},
            {"local_bytes", whole(kernel.localBytes)},
            {"private_bytes", whole(kernel.privateBytes)},
            {"largest_group", whole(kernel.largestGroup)}};
}

Json toJson(const Explanation& explanation) {
    const auto textOrNull = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
    const std::optional<Counts>& counts = explanation.counts;
    Json json{{"size", toText(explanation.size)},
              {"counted_size", counts ? Json(toText(counts->size)) : Json()},
              {"parameters", toJson(explanation.parameters)},
              {"error", textOrNull(explanation.obstacle)},
              {"findings", remarksJson(explanation.faults)},
              {"hints", remarksJson(counts ? counts->hints : std::vector<Hint>{})},
              {"totals", counts ? totalsJson(*counts) : Json()},
              {"lines", Json::array()},
              {"wrong_answer", textOrNull(explanation.wrongAnswer)},
              {"wrong_elements", textOrNull(explanation.errorMap ? explanation.errorMap->caption : "")},
              {"output", explanation.output},
              {"notes", explanation.notes}};
    if (counts) {
        for (const auto& [place, traffic] : trafficByLine(counts->trace)) {
            json["lines"].push_back(trafficJson({{"file", place.file}, {"line", place.line}}, traffic));
        }
    }
    return json;
}

} // namespace speedlab
