// On a GPU that gives no promise of progress, a work-group goes through its chunk a tile at a time.
// A work-item scans a vector in registers, and only the vectors' totals are shared.
#include "common/combine.cl"
#include "scan/vectors.cl"

#define GROUP_SIZE __attribute__((reqd_work_group_size(ITEMS, 1, 1)))

kernel GROUP_SIZE void sumChunks(int count, int chunk, global const real* x, global real* totals) {
    local real scratch[ITEMS];
    const uint first = get_group_id(0) * chunk;
    const uint last = min(first + chunk, (uint)count);
    realv sums = 0;
    for (uint i = first + get_local_id(0) * WIDTH; i < last; i += ITEMS * WIDTH) {
        sums += loadVector(x, i, last).whole;
    }
    const real total = SUM_IN_GROUP(sumOfLanes(sums), scratch);
    if (get_local_id(0) == 0) {
        totals[get_group_id(0)] = total;
    }
}

// Leaves the inclusive scan of the work-items' values in `scanned`, by Hillis-Steele.
INLINE void scanInGroup(real value, local real* scanned) {
    const uint id = get_local_id(0);
    for (uint distance = 1; distance < 2 * ITEMS; distance *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        scanned[id] = value;
        barrier(CLK_LOCAL_MEM_FENCE);
        value += id >= distance ? scanned[id - distance] : 0;
    }
}

kernel GROUP_SIZE void scanChunks(int count, int chunk, int exclusive,
                                  global const real* restrict x, global const real* restrict totals,
                                  global real* restrict sums, int streaming) {
    local real scanned[ITEMS];
    const uint id = get_local_id(0);
    const uint first = get_group_id(0) * chunk;
    const uint last = min(first + chunk, (uint)count);

    real earlier = 0;
    for (uint group = id; group < get_group_id(0); group += ITEMS) {
        earlier += totals[group];
    }
    scanInGroup(earlier, scanned);
    real carry = scanned[ITEMS - 1];

    for (uint tile = first; tile < last; tile += ITEMS * WIDTH) {
        Vector held = loadVector(x, tile + id * WIDTH, last);
        scanInGroup(scanVector(&held, exclusive), scanned);
        held.whole += carry + (id > 0 ? scanned[id - 1] : 0);
        storeVector(held, sums, tile + id * WIDTH, last);
        carry += scanned[ITEMS - 1];
    }
}
