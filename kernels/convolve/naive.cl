// One work-item lays the mask over one pixel, and sums weight times colour.
//
// Flaw    Repeated global loads: under a 5 x 5 mask, each pixel is loaded and converted 25 times.
//         convolve/local reuses them by tiling.
// Entry   convolve(size, top, source, filtered, maskSize, mask): RGBA images and the mask's
//         weights, row by row. A size is (width, height). The launch starts at the row `top`.
// Launch  2-D, a work-item for each pixel, rounded up to work-groups of group-x by group-y.

kernel void convolve(int2 size, int top, global const uchar4* source, global uchar4* filtered,
                     int2 maskSize, constant float* mask) {
    const int2 pixel = (int2)(get_global_id(0), top + get_global_id(1));
    if (pixel.x >= size.x || pixel.y >= size.y) {
        return;
    }

    float4 sum = 0;
    for (int j = 0; j < maskSize.y; ++j) {
        for (int i = 0; i < maskSize.x; ++i) {
            // Beyond the border, the border's pixel is repeated.
            const int2 at = clamp(pixel + (int2)(i, j) - maskSize / 2, (int2)0, size - 1);
            sum += mask[j * maskSize.x + i] * convert_float4(source[at.y * size.x + at.x]);
        }
    }
    // The colours are rounded and saturated, and alpha is copied.
    const int index = pixel.y * size.x + pixel.x;
    filtered[index] = (uchar4)(convert_uchar4_sat(sum + 0.5f).xyz, source[index].w);
}
