// Read bandwidth: each work-group walks a working set in tiles of 1024 words, and adds up what it
// reads.
//
// Entry   readTiles(tiles, steps, spacing, advance, in, out). Work-group g starts at tile g x
// spacing,
//         and moves on by `advance`, which is below `tiles`, in a circle.
// Macros  WIDTH, the words in a vector; ITEMS, the work-items in a work-group; LOCAL_TILES, which
// is
//         `tiles` if the set is first copied to local memory, and else 0.
// Launch  1-D. Each work-item writes one sum.
#include "common/real.cl"

#define TILE (1024 / WIDTH)
#define SHARE (TILE / ITEMS)
#define CHAINS (SHARE < 4 ? 1 : 4)

kernel void readTiles(int tiles, int steps, int spacing, int advance, global const realv* in,
                      global real* out) {
    const uint item = get_local_id(0);
#if LOCAL_TILES
    local realv set[LOCAL_TILES * TILE];
    for (uint i = item; i < LOCAL_TILES * TILE; i += ITEMS) {
        set[i] = in[i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#else
    global const realv* set = in;
#endif
    realv sums[CHAINS];
    UNROLLED for (int chain = 0; chain < CHAINS; ++chain) {
        sums[chain] = 0;
    }
    // In vectors.
    const uint end = (uint)tiles * TILE;
    uint at = (uint)get_group_id(0) * spacing % tiles * TILE + item;
#if SHARE == 1
#pragma unroll 8
#endif
    for (int step = 0; step < steps; ++step) {
        UNROLLED for (int i = 0; i < SHARE; ++i) {
            sums[i % CHAINS] += (set + at)[i * ITEMS];
        }
        at += (uint)advance * TILE;
        at = at < end ? at : at - end;
    }
    UNROLLED for (int chain = 1; chain < CHAINS; ++chain) {
        sums[0] += sums[chain];
    }
    real lanes[WIDTH];
    STORE(sums[0], lanes);
    real sum = 0;
    UNROLLED for (int lane = 0; lane < WIDTH; ++lane) {
        sum += lanes[lane];
    }
    out[get_global_id(0)] = sum;
}
