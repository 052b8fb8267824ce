// Sums two numbers over a work-group of GROUP, and gives every work-item the result. The tree has a
// fan-in of 8, so it takes only three barriers.
#define EIGHTH(count) (((count) + 7) / 8)
#define SUM_SCRATCH (GROUP + EIGHTH(GROUP) + EIGHTH(EIGHTH(GROUP)))

INLINE void sumEights(local const real2* from, const int count, local real2* to) {
    const int id = get_local_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < EIGHTH(count)) {
        real2 sum = 0;
        UNROLLED for (int i = 0; i < 8; ++i) {
            if (count % 8 == 0 || id + i * EIGHTH(count) < count) {
                sum += from[id + i * EIGHTH(count)];
            }
        }
        to[id] = sum;
    }
}

// Each level has its own range of `scratch`, so the next call may follow without a barrier.
INLINE real2 sumOverGroup(real2 value, local real2* scratch) {
    local real2* second = scratch + GROUP;
    local real2* third = second + EIGHTH(GROUP);
    scratch[get_local_id(0)] = value;
    sumEights(scratch, GROUP, second);
    sumEights(second, EIGHTH(GROUP), third);
    barrier(CLK_LOCAL_MEM_FENCE);
    real2 sum = 0;
    UNROLLED for (int i = 0; i < EIGHTH(EIGHTH(GROUP)); ++i) {
        sum += third[i];
    }
    return sum;
}
