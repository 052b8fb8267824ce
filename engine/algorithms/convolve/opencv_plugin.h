#pragma once

/// What the OpenCV plug-in offers for convolve.
namespace speedlab {

struct FilterRequest {
    enum class Function { Filter2D, SepFilter2D, Blur };

    Function function;
    /// Four bytes a pixel.
    void* source;
    void* filtered;
    int width;
    int height;
    int maskWidth;
    int maskHeight;
    /// The whole mask, row by row, and its factors, if it has any.
    float* weights;
    float* across;
    float* down;
};

} // namespace speedlab

extern "C" {
void speedlabFilter(const speedlab::FilterRequest& request);
}
