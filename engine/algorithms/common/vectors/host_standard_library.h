#pragma once

#include <fmt/format.h>

#include <version>

namespace speedlab {

/// For a point's parameter `library`.
inline std::string standardLibraryVersion() {
#ifdef _LIBCPP_VERSION
    return fmt::format("libc++ {}", _LIBCPP_VERSION / 10000);
#else
    return fmt::format("libstdc++ {}", _GLIBCXX_RELEASE);
#endif
}

} // namespace speedlab
