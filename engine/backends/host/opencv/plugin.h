#pragma once

#include <array>

/// OpenCV has no C interface to load by name, so a small plug-in links it and offers one.
namespace speedlab {

struct WarpRequest {
    /// Four bytes a pixel.
    struct Picture {
        void* pixels;
        int width;
        int height;
    };

    Picture source;
    Picture turned;
    /// From the turned picture to the source, row by row.
    std::array<double, 6> map;
    int taps;
    std::array<int, 4> fill;
};

} // namespace speedlab

extern "C" {
/// Sets the number of threads, and returns OpenCV's version.
const char* speedlabStartOpenCv(int threads);
void speedlabWarpAffine(const speedlab::WarpRequest& request);
}
