// On a GPU every pass has coalesced loads and stores.

kernel void packBits(int values, real threshold, global const real* restrict a,
                     global uchar* restrict bits, global uint* count) {
    clearCount(count);
    const uint byte = get_global_id(0);
    if (8 * byte + 8 <= values) {
        real eight[8];
        vstore8(((global const real8*)a)[byte], 0, eight);
        uint bright = 0;
        UNROLLED for (int i = 0; i < 8; ++i) {
            bright |= (uint)(eight[i] >= threshold) << i;
        }
        bits[byte] = bright;
    } else if (byte / 4 * 32 < values) {
        bits[byte] = packFew(a + 8 * byte, threshold, values - 8 * byte);
    }
}

kernel void growRuns(int values, int step, int reach, global const uint* restrict bits,
                     global uint* restrict longer, int columns, int corners) {
    const uint word = get_global_id(0);
    if (32 * word < values) {
        longer[word] = andOfShifts(bits + word, step, reach) &
                       cornersIn(32 * word % columns, columns, corners);
    }
}

// A work-item finds one word. They are exchanged in local memory, so that consecutive work-items
// write consecutive halves of words, as coalesced stores of 16 bytes.
kernel void writeMask(int values, int step, int reach, global const uint* restrict bits,
                      global uchar* restrict mask, global uint* count) {
    local uint found[ITEMS];
    local uint groupCount;
    const uint word = get_global_id(0);
    const uint own = 32 * word < values ? andOfShifts(bits + word, step, reach) : 0;
    found[get_local_id(0)] = own;
    // The barriers in here also make `found` visible to all.
    countInGroup(popcount(own), &groupCount, count);

    UNROLLED for (uint i = 0; i < 2; ++i) {
        const uint halfWord = get_local_id(0) + i * ITEMS;
        const uint sixteen = found[halfWord / 2] >> halfWord % 2 * 16;
        const uint first = get_group_id(0) * 32 * ITEMS + 16 * halfWord;
        if (first + 16 <= values) {
            *(global uint4*)(mask + first) = AS_BYTES((uint4)sixteen >> (uint4)(0, 4, 8, 12));
        } else if (first < values) {
            unpackFew(sixteen, mask + first, values - first);
        }
    }
}
