#pragma once

#include <cstdint>
#include <string>
#include <vector>

/// What can be asked of a platform or a device: OpenCL 1.0 to 3.0, and the extensions of Khronos, NVIDIA, AMD
/// and Intel.
namespace speedlab {

enum class PropertyKind {
    Text,
    /// A number of any width, shown with its unit.
    Count,
    Bytes,
    Hexadecimal,
    Boolean,
    /// size_t values, shown as "1024 x 1024 x 64".
    Extents,
    Version,
    /// cl_name_version records.
    NamedVersions,
    /// Bytes shown in hexadecimal.
    Identifier,
    /// The three below are named by `words`.
    Choice,
    Choices,
    Flags
};

struct PropertyWord {
    std::uint64_t value;
    const char* name;
    const char* text;
};

struct PropertyQuery {
    unsigned code;
    const char* name;
    const char* label;
    PropertyKind kind = PropertyKind::Count;
    const char* unit = "";
    std::vector<PropertyWord> words{};
};

struct PropertyGroup {
    const char* title;
    std::vector<PropertyQuery> queries;
    /// Vendors' codes overlap, so theirs are asked only of a device with this extension.
    const char* extension = "";
};

const std::vector<PropertyGroup>& platformPropertyTable();
const std::vector<PropertyGroup>& devicePropertyTable();

} // namespace speedlab
