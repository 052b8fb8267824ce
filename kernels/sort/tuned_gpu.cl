// On a GPU: a pass for each digit, the lowest first. A work-group sorts a tile by that digit in
// local memory, so that the keys of each digit leave as one coalesced run.
//
// Entry   countDigits(count, shift, keys, counts) fills counts[digit][tile], and `starts` is their
//         exclusive scan. Then scatterTiles(count, shift, keys, starts, sorted) moves the keys.
//         With PTX, onesweep.cl takes the place of both.
// Launch  1-D, a work-group for each tile of ITEMS x DEPTH keys.
#include "sort/tile.cl"

#if PTX
#include "sort/onesweep.cl"
#else

kernel GROUP_SIZE void countDigits(int count, int shift, global const uint* keys,
                                   global uint* counts) {
    local uint tally[DIGITS];
    FOR_DIGITS(digit) {
        tally[digit] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint d = 0; d < DEPTH; ++d) {
        const uint i = get_group_id(0) * TILE + d * ITEMS + ID;
        if (i < count) {
            atomic_inc(&tally[DIGIT_OF(ORDERED(keys[i]), shift)]);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_DIGITS(digit) {
        counts[digit * get_num_groups(0) + get_group_id(0)] = tally[digit];
    }
}

kernel GROUP_SIZE void scatterTiles(int count, int shift, global const uint* restrict keys,
                                    global const uint* restrict starts,
                                    global uint* restrict sorted) {
    local Tile tile;
    const uint first = get_group_id(0) * TILE;
    const uint size = min((uint)TILE, count - first);
    uint held[DEPTH];
    clearCounts(&tile);
    barrier(CLK_LOCAL_MEM_FENCE);
    loadAndCount(&tile, held, keys + first, size, shift);
    barrier(CLK_LOCAL_MEM_FENCE);

    // The digits' totals are scanned by Hillis-Steele, where the keys will later lie.
    local uint* from = tile.keys;
    local uint* to = tile.keys + DIGITS;
    FOR_DIGITS(digit) {
        from[digit] = digit > 0 ? countOf(&tile, digit - 1) : 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint distance = 1; distance < DIGITS; distance *= 2) {
        FOR_DIGITS(digit) {
            to[digit] = from[digit] + (digit >= distance ? from[digit - distance] : 0);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        local uint* const written = to;
        to = from;
        from = written;
    }
    FOR_DIGITS(digit) {
        turnCountsToPlaces(&tile, digit, from[digit]);
        tile.offsets[digit] = starts[digit * get_num_groups(0) + get_group_id(0)] - from[digit];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    placeKeys(&tile, held, size, shift);
    barrier(CLK_LOCAL_MEM_FENCE);
    storeKeys(&tile, sorted, size, shift);
}

#endif
