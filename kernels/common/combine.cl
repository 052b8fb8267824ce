// Sums and maxima: of a vector's lanes, of a work-group's items, and of very many terms.
#ifndef COMMON_COMBINE
#define COMMON_COMBINE
#include "common/real.cl"

#ifdef WIDTH
INLINE real sumOfLanes(realv all) {
#if WIDTH == 16
    const real8 eight = all.lo + all.hi;
#elif WIDTH == 8
    const real8 eight = all;
#endif
#if WIDTH >= 8
    const real4 four = eight.lo + eight.hi;
#elif WIDTH == 4
    const real4 four = all;
#endif
#if WIDTH >= 4
    const real2 two = four.lo + four.hi;
#else
    const real2 two = all;
#endif
    return two.x + two.y;
}
#endif

// A tree in local memory: at each level the lower half of a team takes in the upper half's values.
// The work-group is made of teams of `size` items in a row, and the first of each gets its result.
// All items must call it, and `room` holds a real for each.
INLINE real combineInTeam(real value, const bool largest, uint size, local real* room) {
    const uint id = get_local_id(0);
    const uint place = id % size;
    room[id] = value;
    for (uint left = size; left > 1; left = (left + 1) / 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (place < left / 2) {
            const real other = room[id + (left + 1) / 2];
            room[id] = largest ? fmax(room[id], other) : room[id] + other;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return room[id];
}

#define SUM_IN_GROUP(value, room) combineInTeam(value, false, get_local_size(0), room)
#define LARGEST_IN_GROUP(value, room) combineInTeam(value, true, get_local_size(0), room)

// Kahan's sum keeps what each addition rounds away, and so does not lose digits with the number of
// terms.
typedef struct {
    real sum;
    real excess;
} Compensated;

INLINE void addTo(Compensated* total, real term) {
    const real wanted = term - total->excess;
    const real sum = total->sum + wanted;
    total->excess = (sum - total->sum) - wanted;
    total->sum = sum;
}

#endif
