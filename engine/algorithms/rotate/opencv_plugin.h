#pragma once

#include <array>

/// What the OpenCV plug-in offers for rotate.
namespace speedlab {

struct WarpRequest {
    /// Four bytes a pixel.
    struct Pixels {
        void* pixels;
        int width;
        int height;
    };

    Pixels source;
    Pixels rotated;
    /// From the rotated image to the source, row by row.
    std::array<double, 6> map;
    int taps;
    std::array<int, 4> fill;
};

} // namespace speedlab

extern "C" {
void speedlabWarpAffine(const speedlab::WarpRequest& request);
}
