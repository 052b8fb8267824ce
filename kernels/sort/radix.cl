// A radix sort: eight stable passes, each by a digit of four bits, the lowest first. A pass counts
// each tile's digits, scans the counts to learn where each tile's keys of each digit go, and
// scatters the keys there.
//
// Flaw    Uncoalesced stores: a warp's keys go to 16 places. sort/tuned first sorts each tile in
//         local memory, and takes eight bits in a pass.
// Entry   countDigits(count, shift, keys, counts) fills counts[digit][tile]. `starts` is their
//         exclusive scan. scatter(count, shift, keys, starts, sorted) moves the keys.
// Macros  TILE, a work-group's size; FLOAT_KEYS (0 or 1).
// Launch  1-D, `count` work-items, rounded up to work-groups of TILE.
#define DIGITS 16
#define WORDS ((TILE + 31) / 32)

uint digitOf(uint key, int shift) {
    // A float's bits rise with its value once its sign is flipped, or all bits if it is negative.
    const uint flip = !FLOAT_KEYS ? 0 : key >> 31 ? 0xffffffff : 0x80000000;
    return (key ^ flip) >> shift & (DIGITS - 1);
}

kernel void countDigits(int count, int shift, global const uint* keys, global uint* counts) {
    local uint tally[DIGITS];
    for (uint digit = get_local_id(0); digit < DIGITS; digit += TILE) {
        tally[digit] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_global_id(0) < count) {
        atomic_inc(&tally[digitOf(keys[get_global_id(0)], shift)]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint digit = get_local_id(0); digit < DIGITS; digit += TILE) {
        counts[digit * get_num_groups(0) + get_group_id(0)] = tally[digit];
    }
}

kernel void scatter(int count, int shift, global const uint* keys, global const uint* starts,
                    global uint* sorted) {
    local uint holders[WORDS][DIGITS]; // For each digit, a bit for each work-item that has it
    const uint id = get_local_id(0);
    for (uint i = id; i < WORDS * DIGITS; i += TILE) {
        holders[i / DIGITS][i % DIGITS] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const bool hasKey = get_global_id(0) < count;
    const uint key = hasKey ? keys[get_global_id(0)] : 0;
    const uint digit = digitOf(key, shift);
    atomic_or(&holders[id / 32][digit], 1u << id % 32);
    barrier(CLK_LOCAL_MEM_FENCE);

    // A key goes behind the tile's earlier keys of its digit, which makes the pass stable.
    uint rank = popcount(holders[id / 32][digit] & ((1u << id % 32) - 1));
    for (uint word = 0; word < id / 32; ++word) {
        rank += popcount(holders[word][digit]);
    }
    if (hasKey) {
        sorted[starts[digit * get_num_groups(0) + get_group_id(0)] + rank] = key;
    }
}
