// Latency: a pointer chase, in which each read gives the address of the next. It goes on from where
// the last launch ended, so that no part of a large set stays in a cache.
//
// Entry   chase(steps, next, position, out). `out` gets the last index, and the sum of them all.
// Launch  One work-item.

kernel void chase(int steps, global const uint* next, global uint* position, global uint* out) {
    // An index that depends on the work-item keeps AMD's GPUs from using their scalar cache.
    uint at = position[get_global_id(0)];
    uint sum = 0;
#pragma unroll 8
    for (int step = 0; step < steps; ++step) {
        at = next[at];
        sum += at;
    }
    position[get_global_id(0)] = at;
    out[0] = at;
    out[1] = sum;
}
