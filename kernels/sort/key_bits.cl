// Keys as unsigned integers that rise with the keys' values, and back again; scalars or vectors.
// A float has its sign flipped, or all of its bits if it is negative.
#if FLOAT_KEYS
#define ORDERED(key) ((key) ^ (-((key) >> 31) | 0x80000000u))
#define ORIGINAL(bits) ((bits) ^ ((((bits) >> 31) - 1) | 0x80000000u))
#else
#define ORDERED(key) (key)
#define ORIGINAL(bits) (bits)
#endif
