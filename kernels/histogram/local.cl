// Privatisation: each work-group counts into a histogram of its own in local memory, where atomics
// are fast, and adds that to the global one at the end.
//
// Flaw    Exposed latency: a work-item waits for each 4 bytes before it loads the next, so the
//         memory is often idle. histogram/tuned has 32 bytes under way.
// Entry   histogram(n, pixels, counts): n RGBA pixels. counts[level][channel] starts at zero.
// Launch  1-D, a few work-groups of `group` work-items for each compute unit.

#define BINS (256 * 3)

kernel void histogram(int n, global const uchar4* pixels, global uint* counts) {
    local uint groupCounts[BINS];
    for (int bin = get_local_id(0); bin < BINS; bin += get_local_size(0)) {
        groupCounts[bin] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // A grid-stride loop: the loads are coalesced, and many pixels share the cost of the merge.
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
        const uchar4 pixel = pixels[i];
        atomic_inc(&groupCounts[3 * pixel.x + 0]);
        atomic_inc(&groupCounts[3 * pixel.y + 1]);
        atomic_inc(&groupCounts[3 * pixel.z + 2]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int bin = get_local_id(0); bin < BINS; bin += get_local_size(0)) {
        atomic_add(&counts[bin], groupCounts[bin]);
    }
}
