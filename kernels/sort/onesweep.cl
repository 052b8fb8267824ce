// Adinets and Merrill's Onesweep, for NVIDIA's GPUs. One launch counts all digits of all keys.
// A pass then reads the keys only once: a work-item for each digit learns where the tile's keys
// go by a decoupled look-back, as in scan/look_back.cl.
//
// Entry   countAllDigits(count, keys, totals) adds to totals[pass][digit].
//         sweep(count, shift, keys, sorted, totals, states, nextTile) is a pass. It clears its
//         totals for the next sort. ITEMS is at least DIGITS, and `count` is below 2^30.
// Launch  1-D. A few work-groups for each compute unit to count; one for each tile to sweep.
//
// A word of states[tile][digit] holds a number, whether that is a prefix or only the tile's own
// count, and whether the pass is odd. Each pass overwrites them all, so none needs clearing. They
// begin as if an odd pass had left them.
#include "scan/ptx.cl"

#define PASSES (32 / BITS)
#define ODD_PASS 0x80000000u
#define PREFIX 0x40000000u
#define NUMBER 0x3fffffffu

INLINE void countKey(uint key, local uint* tally) {
    UNROLLED for (uint pass = 0; pass < PASSES; ++pass) {
        atomic_inc(&tally[pass * DIGITS + DIGIT_OF(ORDERED(key), pass * BITS)]);
    }
}

kernel GROUP_SIZE void countAllDigits(int count, global const uint* restrict keys,
                                      global uint* totals) {
    local uint tally[PASSES * DIGITS];
    for (uint i = ID; i < PASSES * DIGITS; i += ITEMS) {
        tally[i] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint stride = get_global_size(0);
    for (uint i = get_global_id(0); i < count / 8; i += stride) {
        const uint8 eight = ((global const uint8*)keys)[i];
        countKey(eight.s0, tally), countKey(eight.s1, tally), countKey(eight.s2, tally);
        countKey(eight.s3, tally), countKey(eight.s4, tally), countKey(eight.s5, tally);
        countKey(eight.s6, tally), countKey(eight.s7, tally);
    }
    if (get_global_id(0) < count % 8) {
        countKey(keys[count - 1 - get_global_id(0)], tally);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = ID; i < PASSES * DIGITS; i += ITEMS) {
        atomic_add(&totals[i], tally[i]);
    }
}

// The sum of the lower digits' counts, for the work-item of each digit. All must call it.
INLINE uint sumBelowDigit(uint count, local uint* warpTotals) {
    uint sum = count;
    UNROLLED for (uint distance = 1; distance < 32; distance *= 2) {
        const uint left = wordOfLane(sum, ID - distance);
        sum += ID % 32 >= distance ? left : 0;
    }
    if (ID % 32 == 31) {
        warpTotals[WARP] = sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLLED for (uint warp = 0; warp < DIGITS / 32 - 1; ++warp) {
        sum += warp < WARP ? warpTotals[warp] : 0;
    }
    return sum - count;
}

// Where the tile's first key of a digit goes. `states` points at that digit of the first tile,
// whose state is always a prefix.
INLINE uint lookBack(volatile global uint* states, uint number, uint parity) {
    uint sum = 0;
    for (uint other = number - 1;; --other) {
        uint state;
        do {
            state = states[other * DIGITS];
        } while ((state & ODD_PASS) != parity);
        sum += state & NUMBER;
        if (state & PREFIX) {
            return sum;
        }
    }
}

INLINE void sweepTile(local Tile* tile, uint number, const uint size, uint shift,
                      global const uint* restrict keys, global uint* restrict sorted,
                      global uint* totals, volatile global uint* states, local uint* warpTotals) {
    const uint parity = shift / BITS % 2 * ODD_PASS;
    const bool hasDigit = ID < DIGITS;
    uint held[DEPTH];
    loadAndCount(tile, held, keys + number * TILE, size, shift);
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint count = hasDigit ? countOf(tile, ID) : 0;
    if (hasDigit && number > 0) {
        states[number * DIGITS + ID] = parity | count;
    }
    const uint place = sumBelowDigit(count, warpTotals);
    if (hasDigit) {
        turnCountsToPlaces(tile, ID, place);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // The first tile's keys of a digit go behind all keys with lower digits.
    uint start = 0;
    if (number == 0) {
        start = sumBelowDigit(hasDigit ? atomic_xchg(&totals[ID], 0) : 0, warpTotals);
    }
    placeKeys(tile, held, size, shift);
    if (hasDigit) {
        start += number > 0 ? lookBack(states + ID, number, parity) : 0;
        states[number * DIGITS + ID] = parity | PREFIX | (start + count);
        tile->offsets[ID] = start - place;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    storeKeys(tile, sorted, size, shift);
}

kernel GROUP_SIZE void sweep(int count, int shift, global const uint* restrict keys,
                             global uint* restrict sorted, global uint* totals, global uint* states,
                             global uint* nextTile) {
    local Tile tile;
    local uint warpTotals[WARPS];
    local uint ticket;
    if (ID == 0) {
        ticket = drawTicket(nextTile);
    }
    clearCounts(&tile);
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint number = ticket;
    const uint left = count - number * TILE;
    totals += shift / BITS * DIGITS;
    // A whole tile gets a copy of the code without the tests of its bounds.
    if (left >= TILE) {
        sweepTile(&tile, number, TILE, shift, keys, sorted, totals, states, warpTotals);
    } else {
        sweepTile(&tile, number, left, shift, keys, sorted, totals, states, warpTotals);
    }
}
