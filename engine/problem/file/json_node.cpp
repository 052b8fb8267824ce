#include "problem/file/json_node.h"

#include "core/base/errors.h"
#include "core/base/text.h"

#include <set>

namespace speedlab {

Json JsonNode::parse(std::string_view text) {
    static constexpr int mostDepth = 32;
    std::vector<std::set<std::string>> keys;
    const auto watch = [&keys](int depth, Json::parse_event_t event, const Json& parsed) {
        if (depth > mostDepth) {
            throw InputError("it is nested more than {} deep", mostDepth);
        }
        if (event == Json::parse_event_t::object_start) {
            keys.emplace_back();
        } else if (event == Json::parse_event_t::object_end) {
            keys.pop_back();
        } else if (event == Json::parse_event_t::key &&
                   !keys.back().insert(parsed.get<std::string>()).second) {
            throw InputError("the key {} stands twice in one object", dumped(parsed));
        }
        return true;
    };
    try {
        return parseJson(text, watch);
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        throw InputError("it is not JSON: {}", message.substr(message.find("] ") + 2));
    }
}

void JsonNode::refuse(const std::string& cause) const {
    throw InputError("{}: {}", place_.empty() ? "at the top level" : place_, cause);
}

void JsonNode::requireObject() const {
    if (!json_->is_object()) {
        refuse("it must be an object, in braces");
    }
}

void JsonNode::allow(const std::vector<std::string>& keys) const {
    for (const auto& [key, value] : members()) {
        if (std::ranges::count(keys, key) == 0) {
            refuse(fmt::format("unknown key '{}': there may be {}", key, joined(keys)));
        }
    }
}

JsonNode JsonNode::operator[](const std::string& key) const {
    requireObject();
    if (!json_->contains(key)) {
        refuse(fmt::format("the key '{}' is missing", key));
    }
    return {json_->at(key), place_.empty() ? key : place_ + "." + key};
}

std::vector<JsonNode> JsonNode::items(std::size_t least, std::size_t most) const {
    if (!json_->is_array() || json_->size() < least || json_->size() > most) {
        refuse(least == most ? fmt::format("it must be a list of {}", most)
                             : fmt::format("it must be a list of {} to {}", least, most));
    }
    std::vector<JsonNode> nodes;
    for (const Json& item : *json_) {
        nodes.emplace_back(item, fmt::format("{}[{}]", place_, nodes.size()));
    }
    return nodes;
}

std::vector<std::pair<std::string, JsonNode>> JsonNode::members() const {
    requireObject();
    std::vector<std::pair<std::string, JsonNode>> nodes;
    for (const auto& [key, value] : json_->get_ref<const Json::object_t&>()) {
        nodes.emplace_back(key, JsonNode(value, place_.empty() ? key : place_ + "." + key));
    }
    return nodes;
}

std::string JsonNode::text() const {
    if (!json_->is_string()) {
        refuse("it must be text, in quotes");
    }
    return json_->get<std::string>();
}

double JsonNode::number() const {
    if (!json_->is_number()) {
        refuse("it must be a number");
    }
    return json_->get<double>();
}

Expression JsonNode::expression() const {
    return {json_->is_number() ? dumped(*json_) : text(), place_};
}

std::vector<Expression> JsonNode::expressions(std::size_t most) const {
    std::vector<Expression> all;
    for (const JsonNode& item : items(1, most)) {
        all.push_back(item.expression());
    }
    return all;
}

} // namespace speedlab
