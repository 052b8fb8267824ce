// Sums two numbers over a work-group of GROUP items, eight at a time, and gives every item the
// result.
#define EIGHTH(count) (((count) + 7) / 8)
#define SUM_ROOM (GROUP + EIGHTH(GROUP) + EIGHTH(EIGHTH(GROUP)))

INLINE void sumEights(local const real2* from, const int count, local real2* to) {
    const int item = get_local_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < EIGHTH(count)) {
        real2 sum = 0;
        UNROLLED for (int i = 0; i < 8; ++i) {
            if (count % 8 == 0 || item + i * EIGHTH(count) < count) {
                sum += from[item + i * EIGHTH(count)];
            }
        }
        to[item] = sum;
    }
}

// Each stage has its own part of `room`, so the next call may follow without a barrier.
INLINE real2 sumOverGroup(real2 value, local real2* room) {
    local real2* second = room + GROUP;
    local real2* third = second + EIGHTH(GROUP);
    room[get_local_id(0)] = value;
    sumEights(room, GROUP, second);
    sumEights(second, EIGHTH(GROUP), third);
    barrier(CLK_LOCAL_MEM_FENCE);
    real2 sum = 0;
    UNROLLED for (int i = 0; i < EIGHTH(EIGHTH(GROUP)); ++i) {
        sum += third[i];
    }
    return sum;
}
