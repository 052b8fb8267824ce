// Rows are read along memory: by a team of neighbouring items on a GPU, and a vector at a time on a
// CPU. Long rows are cut into pieces, which keeps a device busy on few rows and f32 accurate. The
// pieces' sums form a narrower matrix of the same norm, and the kernel is launched again on that.
//
// Entry   rowSums(rows, columns, pieces, team, a, results, room). With several pieces a row,
// `results` gets their
//         sums; with one, each work-group's largest. `room` holds a real for each item.
// Macros  CPU_SHAPE (0 or 1); WIDTH, the reals in a vector.
// Launch  1-D, any number of work-groups: of one item on a CPU, and of a multiple of `team` on a
// GPU.
#include "common/combine.cl"
#include "common/streaming.cl"

// Vectors whose loads are in flight together.
#define AT_ONCE 4

// Where a piece starts and ends in A. They are numbered through all rows.
INLINE uint2 boundsOf(uint piece, uint columns, uint pieces) {
    if (pieces == 1) {
        return (uint2)(piece, piece + 1) * columns;
    }
    const uint length = (columns - 1) / pieces + 1;
    const uint first = piece % pieces * length;
    return piece / pieces * columns + (uint2)(min(first, columns), min(first + length, columns));
}

#if CPU_SHAPE

constant real lanes[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

// Its last vector may reach into the next row, and is masked. Only at A's `end` does it go real by
// real.
INLINE real sumOfPiece(global const real* a, size_t i, size_t last, size_t end) {
    realv total = 0;
    if (i + AT_ONCE * WIDTH <= last) {
        realv sums[AT_ONCE] = {0};
        for (; i + AT_ONCE * WIDTH <= last; i += AT_ONCE * WIDTH) {
            UNROLLED for (int j = 0; j < AT_ONCE; ++j) {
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

kernel void rowSums(int rows, int columns, int pieces, int team, global const real* a,
                    global real* results, local real* room) {
    const size_t last = LAST_OF(rows * pieces);
    real largest = 0;
    for (size_t piece = FIRST_OF(rows * pieces); piece < last; ++piece) {
        const uint2 bounds = boundsOf(piece, columns, pieces);
        const real sum = sumOfPiece(a, bounds.x, bounds.y, rows * columns);
        largest = sum > largest ? sum : largest;
        if (pieces > 1) {
            results[piece] = sum;
        }
    }
    if (pieces == 1) {
        results[get_group_id(0)] = largest;
    }
}

#else

// One member's share. Whole vectors are read where they are aligned, and single reals before and
// after.
INLINE real shareOfPiece(global const real* restrict a, uint first, uint last, uint member,
                         uint team) {
    const uint alignedFirst = min((first + WIDTH - 1) / WIDTH * WIDTH, last);
    const uint alignedLast = max(last / WIDTH * WIDTH, alignedFirst);
    global const realv* vectors = (global const realv*)a;
    realv sums = 0;
    for (uint i = alignedFirst / WIDTH + member; i < alignedLast / WIDTH; i += AT_ONCE * team) {
        realv held[AT_ONCE];
        UNROLLED for (uint j = 0; j < AT_ONCE; ++j) {
            held[j] = i + j * team < alignedLast / WIDTH ? vectors[i + j * team] : (realv)0;
        }
        sums += (fabs(held[0]) + fabs(held[1])) + (fabs(held[2]) + fabs(held[3]));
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

kernel void rowSums(int rows, int columns, int pieces, int team, global const real* restrict a,
                    global real* results, local real* room) {
    const uint teams = (uint)get_local_size(0) / team;
    const uint ownTeam = (uint)get_local_id(0) / team;
    const uint member = (uint)get_local_id(0) % team;
    const uint count = rows * pieces;
    real largest = 0;
    for (uint first = get_group_id(0) * teams; first < count; first += get_num_groups(0) * teams) {
        const uint piece = first + ownTeam;
        const uint2 bounds = piece < count ? boundsOf(piece, columns, pieces) : (uint2)0;
        const real sum =
            combineInTeam(shareOfPiece(a, bounds.x, bounds.y, member, team), false, team, room);
        largest = member == 0 ? fmax(largest, sum) : 0;
        if (pieces > 1 && member == 0 && piece < count) {
            results[piece] = sum;
        }
    }
    largest = LARGEST_IN_GROUP(largest, room);
    if (pieces == 1 && get_local_id(0) == 0) {
        results[get_group_id(0)] = largest;
    }
}

#endif
