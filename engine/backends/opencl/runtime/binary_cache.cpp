#include "backends/opencl/runtime/binary_cache.h"

#include "core/base/errors.h"
#include "core/system/machine.h"

#include <filesystem>
#include <fstream>
#include <sstream>

namespace speedlab {
namespace {

std::string digestOf(std::string_view bytes) {
    return fmt::format("{:016x}", std::hash<std::string_view>{}(bytes));
}

std::filesystem::path fileOf(const std::string& key) {
    return machine::cacheFolder() / "programs" / digestOf(key);
}

} // namespace

// A file is the key, the binary, and the binary's digest. A driver may crash on a damaged binary, so it sees
// none.
Binary cachedBinary(const std::string& key) {
    std::ostringstream stream;
    stream << std::ifstream(fileOf(key), std::ios::binary).rdbuf();
    const std::string content = stream.str();
    const std::size_t frame = key.size() + digestOf("").size();
    if (content.size() <= frame || !content.starts_with(key)) {
        return {};
    }
    const std::string_view binary = std::string_view(content).substr(key.size(), content.size() - frame);
    return content.ends_with(digestOf(binary)) ? Binary(binary.begin(), binary.end()) : Binary{};
}

void cacheBinary(const std::string& key, const Binary& binary) {
    const std::string_view bytes(reinterpret_cast<const char*>(binary.data()), binary.size());
    std::error_code ignored;
    std::filesystem::create_directories(fileOf(key).parent_path(), ignored);
    std::ofstream(fileOf(key), std::ios::binary) << key << bytes << digestOf(bytes);
}

} // namespace speedlab
