#pragma once

#include "core/messages/json.h"
#include "problem/file/expression.h"

namespace speedlab {

/// A value in a file that people write by hand, with its place. Whatever is amiss throws an InputError that
/// names the place.
class JsonNode {
public:
    JsonNode(const Json& json, std::string place) : json_(&json), place_(std::move(place)) {}

    /// Throws an InputError with the line and column.
    static Json parse(std::string_view text);

    const Json& json() const { return *json_; }
    const std::string& place() const { return place_; }
    [[noreturn]] void refuse(const std::string& cause) const;

    /// It must be an object with no other keys, since ignoring a misspelt one would run something else than
    /// was meant.
    void allow(const std::vector<std::string>& keys) const;
    bool has(const char* key) const { return json_->contains(key); }
    JsonNode operator[](const std::string& key) const;
    /// Of a list of that length.
    std::vector<JsonNode> items(std::size_t least, std::size_t most) const;
    std::vector<std::pair<std::string, JsonNode>> members() const;

    std::string text() const;
    std::string textOr(const char* key, const std::string& fallback) const {
        return has(key) ? (*this)[key].text() : fallback;
    }
    double number() const;
    /// A number serves as well as text.
    Expression expression() const;
    std::vector<Expression> expressions(std::size_t most) const;

private:
    void requireObject() const;

    const Json* json_;
    std::string place_;
};

} // namespace speedlab
