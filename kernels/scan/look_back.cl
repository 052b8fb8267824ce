// Merrill and Garland's single-pass scan with decoupled look-back, for NVIDIA's GPUs.
// A work-group holds a tile in registers, and publishes its total at once. It then adds up the
// totals of the tiles before it, back to one that already knows its prefix, the sum of everything
// up to its end. Then it publishes its own prefix.
//
// `states` has a word of 64 bits for each 32 bits of each tile's number. The upper half is a tag:
// 2 epoch for a total, and 2 epoch + 1 for a prefix. A word is written whole, so it needs no fence,
// and `epoch` differs from the last launch's, so nothing needs clearing.
#include "common/combine.cl"
#include "scan/ptx.cl"
#include "scan/vectors.cl"

#define WARPS (ITEMS / 32)
#define ROW (32 * WIDTH)
#define TILE (ITEMS * DEPTH * WIDTH)
#define WORDS (REAL_BYTES / 4)
#define LANE ((uint)get_local_id(0) % 32)

typedef union {
    real number;
    uint word[WORDS];
} Words;

INLINE real valueOfLane(real value, uint lane) {
    Words words = {value};
    UNROLLED for (uint w = 0; w < WORDS; ++w) {
        words.word[w] = wordOfLane(words.word[w], lane);
    }
    return words.number;
}

INLINE real sumInWarp(real value) {
    UNROLLED for (uint distance = 16; distance > 0; distance /= 2) {
        value += valueOfLane(value, LANE ^ distance);
    }
    return value;
}

INLINE real scanInWarp(real value) {
    UNROLLED for (uint distance = 1; distance < 32; distance *= 2) {
        const real left = valueOfLane(value, LANE - distance);
        value += LANE >= distance ? left : 0;
    }
    return value;
}

INLINE void publish(volatile global ulong* states, uint tile, uint tag, real value) {
    const Words words = {value};
    UNROLLED for (uint w = 0; w < WORDS; ++w) {
        states[tile * WORDS + w] = upsample(tag, words.word[w]);
    }
}

// The sum of all tiles before this one. A warp looks at 32 of them at a time, the nearest first.
INLINE real lookBack(volatile global ulong* states, uint tile, uint epoch) {
    real sum = 0;
    for (int other = (int)(tile - 1 - LANE);; other -= 32) {
        // Before the first tile lies a prefix of 0.
        Words words = {0};
        uint tags[WORDS];
        do {
            UNROLLED for (uint w = 0; w < WORDS; ++w) {
                const ulong state =
                    other >= 0 ? states[other * WORDS + w] : upsample(2 * epoch + 1, 0u);
                tags[w] = state >> 32;
                words.word[w] = state;
            }
        } while (ballot(tags[0] / 2 != epoch || tags[0] != tags[WORDS - 1]) != 0);

        const uint prefixes = ballot(tags[0] % 2 != 0);
        const bool isBeyondPrefix = (prefixes & ((1u << LANE) - 1)) != 0;
        sum += isBeyondPrefix ? 0 : words.number;
        if (prefixes != 0) {
            return sumInWarp(sum);
        }
    }
}

// Starts a copy of 16 bytes from global to local memory that passes through no register (sm_80).
INLINE void startCopy(global const real* from, local realv* to) {
    __asm__ volatile("cp.async.cg.shared.global [%0], [%1], 16;"
                     :
                     : "r"((uint)(size_t)to), "l"(from)
                     : "memory");
}

typedef struct {
    realv parked[PARKED > 0 ? PARKED : 1][ITEMS];
    real warpTotals[WARPS];
    real offset;
    uint ticket;
} Shared;

// Scans a warp's row of 32 vectors on top of `carry`, which then takes in the row's total.
INLINE void scanRow(Vector* v, bool exclusive, real* carry) {
    const real upToLane = scanInWarp(scanVector(v, exclusive));
    const real beforeLane = valueOfLane(upToLane, LANE - 1);
    v->whole += *carry + (LANE > 0 ? beforeLane : 0);
    *carry += valueOfLane(upToLane, 31);
}

// A warp takes DEPTH rows of 32 vectors, so its loads and stores are coalesced as they are.
// The more data a compute unit holds, the better the waiting is hidden. So the first PARKED rows
// lie in local memory, and the rest in registers.
INLINE void scanTile(uint tile, const uint size, bool exclusive, global const real* restrict x,
                     global real* restrict sums, global ulong* states, uint epoch,
                     local Shared* shared) {
    const uint id = get_local_id(0) % ITEMS;
    const uint warp = id / 32;
    const uint first = warp * DEPTH * ROW + LANE * WIDTH;
    Vector held[DEPTH];
    UNROLLED for (uint d = 0; d < DEPTH; ++d) {
        if (d >= PARKED) {
            held[d] = loadVector(x, first + d * ROW, size);
        } else if (size == TILE) {
            startCopy(x + first + d * ROW, &shared->parked[d][id]);
        } else {
            shared->parked[d][id] = loadVector(x, first + d * ROW, size).whole;
        }
    }
#if PARKED > 0
    __asm__ volatile("cp.async.wait_all;" : : : "memory");
#endif
    realv own = 0;
    UNROLLED for (uint d = 0; d < DEPTH; ++d) {
        own += d < PARKED ? shared->parked[d][id] : held[d].whole;
    }
    const real warpTotal = sumInWarp(sumOfLanes(own));
    if (LANE == 0) {
        shared->warpTotals[warp] = warpTotal;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const real upToWarp = scanInWarp(LANE < WARPS ? shared->warpTotals[LANE] : 0);
    const real beforeWarp = valueOfLane(upToWarp, warp - 1);
    const real total = valueOfLane(upToWarp, WARPS - 1);
    if (id == 0) {
        publish(states, tile, 2 * epoch, total);
    }
    // A tile that is all in registers is scanned now, while the earlier tiles finish their loads.
    real carry = warp > 0 ? beforeWarp : 0;
    UNROLLED for (uint d = 0; d < DEPTH && PARKED == 0; ++d) {
        scanRow(&held[d], exclusive, &carry);
    }
    if (warp == 0) {
        const real offset = lookBack(states, tile, epoch);
        if (LANE == 0) {
            publish(states, tile, 2 * epoch + 1, offset + total);
            shared->offset = offset;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const real offset = shared->offset;
    UNROLLED for (uint d = 0; d < DEPTH; ++d) {
        Vector v;
        v.whole = d < PARKED ? shared->parked[d][id] : held[d].whole;
        if (PARKED > 0) {
            scanRow(&v, exclusive, &carry);
        }
        v.whole += offset;
        storeVector(v, sums, first + d * ROW, size);
    }
}

kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void scanTiles(
    int count, int exclusive, global const real* restrict x, global real* restrict sums,
    global ulong* states, global uint* nextTile, uint epoch) {
    local Shared shared;
    if (get_local_id(0) == 0) {
        shared.ticket = drawTicket(nextTile);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint tile = shared.ticket;
    const uint left = count - tile * TILE;
    x += tile * TILE;
    sums += tile * TILE;
    // A whole tile gets a copy of the code without the tests of its bounds.
    if (left >= TILE) {
        scanTile(tile, TILE, exclusive, x, sums, states, epoch, &shared);
    } else {
        scanTile(tile, left, exclusive, x, sums, states, epoch, &shared);
    }
}
