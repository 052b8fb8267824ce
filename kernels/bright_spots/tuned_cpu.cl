// On a CPU a work-group is one work-item, which takes its range of the bitmap 512 bits at a time.

#define WORDS_FOR(values) (((size_t)(values) + 31) / 32)
#define VECTORS_FOR(values) ((WORDS_FOR(values) + WORDS - 1) / WORDS)

INLINE uint sumOfWords(uint16 all) {
    const uint8 eight = all.lo + all.hi;
    const uint4 four = eight.lo + eight.hi;
    const uint2 two = four.lo + four.hi;
    return two.x + two.y;
}

// Lane i is 2^i if a[i] is bright, and else 0, so the lanes' sum is 16 bits of the bitmap.
INLINE uint16 brightBits(global const real* a, real threshold) {
    const uint16 weights = (uint16)1
                           << (uint16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    UNROLLED for (int i = 0; i < 16; i += 64 / REAL_BYTES) {
        PREFETCH(a + i + 2 * AHEAD);
    }
    return as_uint16(convert_int16(vload16(0, a) >= threshold)) & weights;
}

kernel void packBits(int values, real threshold, global const real* restrict a,
                     global uint* restrict bits, global uint* count) {
    clearCount(count);
    const size_t last = LAST_OF(WORDS_FOR(values));
    for (size_t word = FIRST_OF(WORDS_FOR(values)); word < last; ++word) {
        global const real* from = a + 32 * word;
        bits[word] =
            32 * word + 32 <= values
                ? sumOfWords(brightBits(from, threshold) | brightBits(from + 16, threshold) << 16)
                : packFew(from, threshold, values % 32);
    }
}

kernel void growRuns(int values, int step, int reach, global const uint* restrict bits,
                     global uint* restrict longer, int columns, int corners) {
    const size_t last = LAST_OF(VECTORS_FOR(values)) * WORDS;
    for (size_t word = FIRST_OF(VECTORS_FOR(values)) * WORDS; word < last; word += WORDS) {
        vstore16(andOfShifts(bits + word, step, reach), 0, longer + word);
        if (corners < columns && (uint)(32 * word) % columns + 32 * WORDS > corners) {
            for (uint i = word; i < word + WORDS; ++i) {
                longer[i] &= cornersIn(32 * i % columns, columns, corners);
            }
        }
    }
}

kernel void writeMask(int values, int step, int reach, global const uint* restrict bits,
                      global uchar* restrict mask, global uint* count) {
    const size_t last = LAST_OF(VECTORS_FOR(values)) * WORDS;
    const uint8 nibbles = (uint8)(0, 4, 8, 12, 16, 20, 24, 28);
    uint16 windows = 0;
    for (size_t word = FIRST_OF(VECTORS_FOR(values)) * WORDS; word < last; word += WORDS) {
        const uint16 found = andOfShifts(bits + word, step, reach);
        windows += popcount(found);
        uint single[WORDS];
        vstore16(found, 0, single);
        if (32 * (word + WORDS) <= values) {
            UNROLLED for (int i = 0; i < WORDS; ++i) {
                STREAM(AS_BYTES((uint8)single[i] >> nibbles), (global uint8*)mask + word + i);
            }
        } else {
            for (int i = 0; i < WORDS; ++i) {
                unpackFew(single[i], mask + 32 * (word + i),
                          min(32, values % (32 * WORDS) - 32 * i));
            }
        }
    }
    atomic_add(count, sumOfWords(windows));
}
