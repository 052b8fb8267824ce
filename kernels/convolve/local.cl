// Tiling: a work-group copies its tile of the image into local memory, with the halo of pixels
// around it that the mask reaches. It then loads and converts each pixel only once.
//
// Flaw    Quadratic work: a mask of side k takes k * k multiplications for each pixel.
//         convolve/separable takes 2 k, where the mask allows.
// Entry   convolve(size, top, source, filtered, maskSize, mask, tile): RGBA images and the mask's
//         weights, row by row. A size is (width, height). The launch starts at the row `top`.
//         `tile` has space for the work-group's pixels and their halo.
// Launch  2-D, a work-item for each pixel, rounded up to work-groups of group-x by group-y.

kernel void convolve(int2 size, int top, global const uchar4* source, global uchar4* filtered,
                     int2 maskSize, constant float* mask, local float4* tile) {
    const int2 pixel = (int2)(get_global_id(0), top + get_global_id(1));
    const int2 item = (int2)(get_local_id(0), get_local_id(1));
    const int2 group = (int2)(get_local_size(0), get_local_size(1));
    const int2 tileSize = group + maskSize - 1;
    const int2 corner = pixel - item - maskSize / 2;

    // The tile has more pixels than the work-group has work-items, so some bring several.
    for (int y = item.y; y < tileSize.y; y += group.y) {
        for (int x = item.x; x < tileSize.x; x += group.x) {
            const int2 at = clamp(corner + (int2)(x, y), (int2)0, size - 1);
            tile[y * tileSize.x + x] = convert_float4(source[at.y * size.x + at.x]);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    float4 sum = 0;
    for (int j = 0; j < maskSize.y; ++j) {
        for (int i = 0; i < maskSize.x; ++i) {
            sum += mask[j * maskSize.x + i] * tile[(item.y + j) * tileSize.x + item.x + i];
        }
    }
    if (pixel.x < size.x && pixel.y < size.y) {
        const int index = pixel.y * size.x + pixel.x;
        filtered[index] = (uchar4)(convert_uchar4_sat(sum + 0.5f).xyz, source[index].w);
    }
}
