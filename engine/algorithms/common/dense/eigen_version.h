#pragma once

#include <Eigen/Core>
#include <fmt/format.h>

namespace speedlab {

/// For a point's parameter `library`.
inline std::string eigenVersion() {
#ifdef EIGEN_VERSION_STRING
    return "Eigen " EIGEN_VERSION_STRING;
#else
    return fmt::format("Eigen {}.{}.{}", EIGEN_WORLD_VERSION, EIGEN_MAJOR_VERSION, EIGEN_MINOR_VERSION);
#endif
}

} // namespace speedlab
