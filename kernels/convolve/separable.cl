// A separable mask is a column times a row: mask[j][i] = down[j] * across[i]. Filtering across
// into local memory, and then down, takes 2 k multiplications for a side of k instead of k * k.
//
// Flaw    Still a load for every multiplication, since a work-item makes only one pixel.
//         convolve/tuned reuses them by register blocking.
// Entry   convolve(size, top, source, filtered, maskSize, across, down, tile): RGBA images, row by
//         row. A size is (width, height). The launch starts at the row `top`.
//         `tile` has space for the work-group's pixels and the halo above and below them.
// Launch  2-D, a work-item for each pixel, rounded up to work-groups of group-x by group-y.

kernel void convolve(int2 size, int top, global const uchar4* source, global uchar4* filtered,
                     int2 maskSize, constant float* across, constant float* down,
                     local float4* tile) {
    const int2 pixel = (int2)(get_global_id(0), top + get_global_id(1));
    const int2 item = (int2)(get_local_id(0), get_local_id(1));
    const int2 group = (int2)(get_local_size(0), get_local_size(1));
    const int2 corner = pixel - item - maskSize / 2;

    for (int y = item.y; y < group.y + maskSize.y - 1; y += group.y) {
        float4 rowSum = 0;
        for (int i = 0; i < maskSize.x; ++i) {
            const int2 at = clamp(corner + (int2)(item.x + i, y), (int2)0, size - 1);
            rowSum += across[i] * convert_float4(source[at.y * size.x + at.x]);
        }
        tile[y * group.x + item.x] = rowSum;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    float4 sum = 0;
    for (int j = 0; j < maskSize.y; ++j) {
        sum += down[j] * tile[(item.y + j) * group.x + item.x];
    }
    if (pixel.x < size.x && pixel.y < size.y) {
        const int index = pixel.y * size.x + pixel.x;
        filtered[index] = (uchar4)(convert_uchar4_sat(sum + 0.5f).xyz, source[index].w);
    }
}
