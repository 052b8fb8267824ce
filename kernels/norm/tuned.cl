// Rows are read along memory: coalesced, by a team of work-items, on a GPU, and with SIMD on a CPU.
// Long rows are cut into segments, which occupies the device when rows are few, and keeps f32
// accurate. The segments' sums form a narrower matrix of the same norm, for another launch.
//
// Entry   rowSums(rows, columns, segments, team, a, results, scratch)
//         With several segments per row, `results` gets their sums; with one, each work-group's
//         largest. `scratch` has a real per work-item.
// Macros  CPU_SHAPE (0 or 1); WIDTH, the reals in a vector.
// Launch  1-D, any number of work-groups. CPU: of one work-item. GPU: of a multiple of `team`.
#include "common/combine.cl"
#include "common/streaming.cl"

// Vectors whose loads are in flight together.
#define IN_FLIGHT 4

// Where a segment starts and ends in A. Segments are numbered through all rows.
INLINE uint2 boundsOf(uint segment, uint columns, uint segments) {
    if (segments == 1) {
        return (uint2)(segment, segment + 1) * columns;
    }
    const uint length = (columns - 1) / segments + 1;
    const uint first = segment % segments * length;
    return segment / segments * columns +
           (uint2)(min(first, columns), min(first + length, columns));
}

#if CPU_SHAPE

constant real lanes[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

// Sums |a[i]| up to `last`. The final vector may reach into the next row, and is masked. Only at
// the matrix's `end` are single reals read.
INLINE real sumOfSegment(global const real* a, size_t i, size_t last, size_t end) {
    realv total = 0;
    if (i + IN_FLIGHT * WIDTH <= last) {
        realv sums[IN_FLIGHT] = {0};
        for (; i + IN_FLIGHT * WIDTH <= last; i += IN_FLIGHT * WIDTH) {
            UNROLLED for (int j = 0; j < IN_FLIGHT; ++j) {
                PREFETCH(a + i + j * WIDTH + 2 * AHEAD);
                sums[j] += fabs(LOAD(a + i + j * WIDTH));
            }
        }
        total = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    }
    for (; i < last && i + WIDTH <= end; i += WIDTH) {
        PREFETCH(a + i + 2 * AHEAD);
        total += LOAD(lanes) < (real)(int)(last - i) ? fabs(LOAD(a + i)) : (realv)0;
    }
    real sum = sumOfLanes(total);
    for (; i < last; ++i) {
        sum += fabs(a[i]);
    }
    return sum;
}

kernel void rowSums(int rows, int columns, int segments, int team, global const real* a,
                    global real* results, local real* scratch) {
    const size_t last = LAST_OF(rows * segments);
    real largest = 0;
    for (size_t segment = FIRST_OF(rows * segments); segment < last; ++segment) {
        const uint2 bounds = boundsOf(segment, columns, segments);
        const real sum = sumOfSegment(a, bounds.x, bounds.y, rows * columns);
        largest = sum > largest ? sum : largest;
        if (segments > 1) {
            results[segment] = sum;
        }
    }
    if (segments == 1) {
        results[get_group_id(0)] = largest;
    }
}

#else

// One team member's partial sum of [first, last): whole vectors where they are aligned, and single
// reals before and after.
INLINE real partialSumOf(global const real* restrict a, uint first, uint last, uint member,
                         uint team) {
    const uint alignedFirst = min((first + WIDTH - 1) / WIDTH * WIDTH, last);
    const uint alignedLast = max(last / WIDTH * WIDTH, alignedFirst);
    global const realv* vectors = (global const realv*)a;
    realv sums = 0;
    for (uint i = alignedFirst / WIDTH + member; i < alignedLast / WIDTH; i += IN_FLIGHT * team) {
        realv loaded[IN_FLIGHT];
        UNROLLED for (uint j = 0; j < IN_FLIGHT; ++j) {
            loaded[j] = i + j * team < alignedLast / WIDTH ? vectors[i + j * team] : (realv)0;
        }
        sums += (fabs(loaded[0]) + fabs(loaded[1])) + (fabs(loaded[2]) + fabs(loaded[3]));
    }
    real sum = sumOfLanes(sums);
    for (uint i = first + member; i < alignedFirst; i += team) {
        sum += fabs(a[i]);
    }
    for (uint i = alignedLast + member; i < last; i += team) {
        sum += fabs(a[i]);
    }
    return sum;
}

kernel void rowSums(int rows, int columns, int segments, int team, global const real* restrict a,
                    global real* results, local real* scratch) {
    const uint teams = (uint)get_local_size(0) / team;
    const uint ownTeam = (uint)get_local_id(0) / team;
    const uint member = (uint)get_local_id(0) % team;
    const uint count = rows * segments;
    real largest = 0;
    for (uint first = get_group_id(0) * teams; first < count; first += get_num_groups(0) * teams) {
        const uint segment = first + ownTeam;
        const uint2 bounds = segment < count ? boundsOf(segment, columns, segments) : (uint2)0;
        const real partialSum = partialSumOf(a, bounds.x, bounds.y, member, team);
        const real sum = combineInTeam(partialSum, false, team, scratch);
        largest = member == 0 ? fmax(largest, sum) : 0;
        if (segments > 1 && member == 0 && segment < count) {
            results[segment] = sum;
        }
    }
    largest = LARGEST_IN_GROUP(largest, scratch);
    if (segments == 1 && get_local_id(0) == 0) {
        results[get_group_id(0)] = largest;
    }
}

#endif
