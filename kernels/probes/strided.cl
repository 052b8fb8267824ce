// Bandwidth against stride: as read.cl, but a tile's 1024 words lie `stride` words apart, and
// neighbouring work-items read neighbouring ones.
//
// Entry   readWords(tiles, steps, spacing, advance, stride, in, out)
// Macros  ITEMS, the work-items in a work-group.
// Launch  1-D. Each work-item writes one sum.

kernel void readWords(int tiles, int steps, int spacing, int advance, int stride,
                      global const uint* in, global uint* out) {
    const uint item = get_local_id(0);
    uint tile = (uint)get_group_id(0) * spacing % tiles;
    uint sum = 0;
#if ITEMS >= 256
#pragma unroll 4
#endif
    for (int step = 0; step < steps; ++step) {
        global const uint* first = in + (tile * 1024 + item) * stride;
#pragma unroll 4
        for (int i = 0; i < 1024 / ITEMS; ++i) {
            sum += first[(long)i * ITEMS * stride];
        }
        tile += advance;
        tile = tile < (uint)tiles ? tile : tile - tiles;
    }
    out[get_global_id(0)] = sum;
}
