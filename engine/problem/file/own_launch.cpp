#include "problem/file/own_launch.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "problem/file/json_node.h"

namespace speedlab {
namespace {

OwnLaunch parseOwnLaunch(std::string_view text, const std::string& place) {
    Json json;
    try {
        json = JsonNode::parse(text);
    } catch (const InputError& error) {
        throw InputError("{}: its launch: {}", place, error.what());
    }
    const JsonNode node(json, place + ": speedlab");
    node.allow({"global", "local", "set"});
    OwnLaunch own;
    own.place = place;
    own.global = node.has("global") ? node["global"].expressions(3) : own.global;
    own.local = node.has("local") ? node["local"].expressions(3) : own.local;
    if (!own.global.empty() && !own.local.empty() && own.global.size() != own.local.size()) {
        node.refuse(
            fmt::format("local has {} extents, and global has {}", own.local.size(), own.global.size()));
    }
    if (node.has("set")) {
        for (const auto& [name, value] : node["set"].members()) {
            own.settings[name] = value.expression().text;
        }
    }
    return own;
}

} // namespace

OwnLaunch ownLaunchIn(const KernelSource& source) {
    constexpr std::string_view mark = "speedlab:";
    OwnLaunch own;
    int number = 0;
    for (const std::string& line : split(source.text, '\n')) {
        ++number;
        const std::size_t comment = line.find("//");
        const std::string_view words =
            comment == std::string::npos ? "" : trimmed(std::string_view(line).substr(comment + 2));
        if (!words.starts_with(mark) || !trimmed(words.substr(mark.size())).starts_with('{')) {
            continue;
        }
        const std::string place = fmt::format("{}:{}", source.name, number);
        if (!own.place.empty()) {
            throw InputError("{}: its launch is already stated at {}", place, own.place);
        }
        own = parseOwnLaunch(words.substr(mark.size()), place);
    }
    return own;
}

} // namespace speedlab
