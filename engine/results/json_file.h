#pragma once

#include "core/base/errors.h"
#include "core/messages/json.h"

namespace speedlab {

/// What results and suite files share: a "format" and a "version", and limits on size and depth.
struct JsonFormat {
    static constexpr std::uint64_t maxFileBytes = std::uint64_t{256} << 20;

    /// "speedlab-results"
    std::string_view name;
    int version = 1;
    /// For messages: "results file".
    std::string_view noun;

    /// An object with the two fields.
    Json header() const { return {{"format", name}, {"version", version}}; }

    /// What `convert` makes of the text's JSON. Throws an InputError that names the cause.
    template <typename Convert>
    auto read(std::string_view text, const Convert& convert) const {
        try {
            return convert(parse(text));
        } catch (const Json::exception& error) {
            throw InputError("not a whole {}: {}", noun, causeOf(error));
        }
    }

    /// Without the library's error code.
    static std::string causeOf(const Json::exception& error);

private:
    Json parse(std::string_view text) const;
};

} // namespace speedlab
