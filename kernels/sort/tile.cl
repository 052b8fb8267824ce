// The steps by which a GPU's work-group sorts a tile by one digit. A barrier belongs between them.
//
// Each warp takes a contiguous part of the tile, and has a counter for each digit. An atomic
// increment of it gives a key its place. That is far cheaper than comparing the lanes' digits, but
// it is stable only if lanes that meet at a counter are served in order, which no vendor promises.
// So the result is checked: the earlier passes have sorted the lower bits, and hence the tile must
// now be in order by those and the digit together. Where it is not, it is repaired.
#include "common/real.cl"
#include "sort/key_bits.cl"

// A work-item of a tiny work-group has too many keys and digits to unroll its loops.
#if ITEMS < 32
#undef UNROLLED
#define UNROLLED
#endif

#define GROUP_SIZE __attribute__((reqd_work_group_size(ITEMS, 1, 1)))
#define BITS 8
#define DIGITS (1 << BITS)
#define TILE (ITEMS * DEPTH)
#define LANES (ITEMS < 32 ? ITEMS : 32)
#define WARPS (ITEMS / LANES)
// The remainder tells the compiler the number's range.
#define ID ((uint)get_local_id(0) % ITEMS)
#define WARP (ID / LANES)
#define DIGIT_OF(key, shift) ((key) >> (shift) & (DIGITS - 1))
#define FOR_DIGITS(digit) for (uint digit = ID; digit < DIGITS; digit += ITEMS)
// Where in the tile a work-item's key number d comes from.
#define SOURCE_OF(d) (WARP * LANES * DEPTH + (d) * LANES + ID % LANES)

typedef struct {
    uint keys[TILE > 2 * DIGITS ? TILE : 2 * DIGITS];
    // First a warp's count of each digit, and then the place of its next key with that digit.
    uint counters[WARPS][DIGITS];
    // A key's place in the whole answer, less its place in the tile.
    uint offsets[DIGITS];
    uint isDisordered;
} Tile;

INLINE void clearCounts(local Tile* tile) {
    UNROLLED for (uint digit = 0; digit < DIGITS; digit += LANES) {
        if (digit + ID % LANES < DIGITS) {
            tile->counters[WARP][digit + ID % LANES] = 0;
        }
    }
    if (ID == 0) {
        tile->isDisordered = false;
    }
}

INLINE void loadAndCount(local Tile* tile, uint* held, global const uint* keys, const uint size,
                         uint shift) {
    UNROLLED for (uint d = 0; d < DEPTH; ++d) {
        held[d] = SOURCE_OF(d) < size ? keys[SOURCE_OF(d)] : 0;
    }
    UNROLLED for (uint d = 0; d < DEPTH; ++d) {
        held[d] = ORDERED(held[d]);
        if (SOURCE_OF(d) < size) {
            atomic_inc(&tile->counters[WARP][DIGIT_OF(held[d], shift)]);
        }
    }
}

INLINE uint countOf(local const Tile* tile, uint digit) {
    uint count = 0;
    UNROLLED for (uint warp = 0; warp < WARPS; ++warp) {
        count += tile->counters[warp][digit];
    }
    return count;
}

// `place` is that of the tile's first key with the digit.
INLINE void turnCountsToPlaces(local Tile* tile, uint digit, uint place) {
    UNROLLED for (uint warp = 0; warp < WARPS; ++warp) {
        const uint count = tile->counters[warp][digit];
        tile->counters[warp][digit] = place;
        place += count;
    }
}

INLINE void placeKeys(local Tile* tile, const uint* held, const uint size, uint shift) {
#if PTX
#pragma unroll
#endif
    for (uint d = 0; d < DEPTH; ++d) {
        if (SOURCE_OF(d) < size) {
            tile->keys[atomic_inc(&tile->counters[WARP][DIGIT_OF(held[d], shift)])] = held[d];
        }
#if !PTX
        // Where 32 work-items do not run in step, this keeps a key within 32 places of its own.
        barrier(CLK_LOCAL_MEM_FENCE);
#endif
    }
}

// An odd-even transposition sort by the bits of `mask`, for as long as it finds keys to swap.
INLINE void repair(local Tile* tile, uint size, uint mask) {
    for (bool again = true; again;) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (ID == 0) {
            tile->isDisordered = false;
        }
        for (uint parity = 0; parity < 2; ++parity) {
            barrier(CLK_LOCAL_MEM_FENCE);
            for (uint i = 2 * ID + parity; i + 1 < size; i += 2 * ITEMS) {
                const uint left = tile->keys[i];
                const uint right = tile->keys[i + 1];
                if ((left & mask) > (right & mask)) {
                    tile->keys[i] = right;
                    tile->keys[i + 1] = left;
                    atomic_or(&tile->isDisordered, true);
                }
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        again = tile->isDisordered;
    }
}

// The keys are stored while they are checked. After a repair they are stored again.
INLINE void storeKeys(local Tile* tile, global uint* sorted, const uint size, uint shift) {
    const uint mask = 0xffffffffu >> (32 - BITS - shift);
    bool isDisordered = false;
    UNROLLED for (uint d = 0; d < DEPTH; ++d) {
        const uint i = d * ITEMS + ID;
        if (i < size) {
            const uint key = tile->keys[i];
            isDisordered |= (tile->keys[d > 0 ? i - 1 : max(i, 1u) - 1] & mask) > (key & mask);
            sorted[tile->offsets[DIGIT_OF(key, shift)] + i] = ORIGINAL(key);
        }
    }
    if (isDisordered) {
        atomic_or(&tile->isDisordered, true);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (tile->isDisordered) {
        repair(tile, size, mask);
        for (uint i = ID; i < size; i += ITEMS) {
            const uint key = tile->keys[i];
            sorted[tile->offsets[DIGIT_OF(key, shift)] + i] = ORIGINAL(key);
        }
    }
}
