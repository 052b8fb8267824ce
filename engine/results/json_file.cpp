#include "results/json_file.h"

namespace speedlab {
namespace {

/// Looks before the parser does, which would first build all that it finds.
void requireShallow(std::string_view text) {
    constexpr int maxDepth = 64;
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

} // namespace

std::string JsonFormat::causeOf(const Json::exception& error) {
    // The text may quote a token of any length.
    constexpr std::size_t longest = 240;
    const std::string_view text = error.what();
    return std::string(text.substr(text.find("] ") + 2, longest));
}

Json JsonFormat::parse(std::string_view text) const {
    requireShallow(text);
    Json json = parseJson(text);
    const Json format = json.is_object() ? json.value("format", Json()) : Json();
    if (format != name) {
        throw InputError(R"(this is not a Speedlab {}: "format" is {}, not "{}")", noun,
                         format.is_string() ? dumped(format) : "missing", name);
    }
    const Json found = json.value("version", Json());
    if (!found.is_number_integer() || found.get<double>() < 1) {
        throw InputError(R"("version" is not a whole number from 1 up)");
    }
    if (found.get<double>() > version) {
        throw InputError("this {} has format version {}, from a newer Speedlab; this one reads up to {}",
                         noun, dumped(found), version);
    }
    return json;
}

} // namespace speedlab
