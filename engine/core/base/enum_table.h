#pragma once

#include <array>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace speedlab {

/// An enumeration's one table: each value, and the name that users and files know it by.
template <typename Enum, std::size_t Count>
struct EnumTable {
    std::array<std::pair<Enum, std::string_view>, Count> rows;

    std::string nameOf(Enum value) const {
        for (const auto& [known, name] : rows) {
            if (known == value) {
                return std::string(name);
            }
        }
        throw std::logic_error("a value is missing from its enumeration's table");
    }

    std::optional<Enum> find(std::string_view name) const {
        for (const auto& [value, known] : rows) {
            if (known == name) {
                return value;
            }
        }
        return std::nullopt;
    }

    std::vector<std::string> names() const {
        std::vector<std::string> all;
        all.reserve(Count);
        for (const auto& [value, name] : rows) {
            all.emplace_back(name);
        }
        return all;
    }
};

} // namespace speedlab
