// A GPU's work-item loads, scans and stores WIDTH adjacent elements as one vector of 16 bytes.
#include "common/real.cl"

typedef union {
    realv whole;
    real element[WIDTH];
} Vector;

// Beyond `count` lie zeros.
INLINE Vector loadVector(global const real* x, uint first, uint count) {
    Vector v;
    if (first + WIDTH <= count) {
        v.whole = *(global const realv*)(x + first);
    } else {
        UNROLLED for (uint j = 0; j < WIDTH; ++j) {
            v.element[j] = first + j < count ? x[first + j] : 0;
        }
    }
    return v;
}

INLINE void storeVector(Vector v, global real* sums, uint first, uint count) {
    if (first + WIDTH <= count) {
        *(global realv*)(sums + first) = v.whole;
    } else {
        UNROLLED for (uint j = 0; j < WIDTH; ++j) {
            if (first + j < count) {
                sums[first + j] = v.element[j];
            }
        }
    }
}

// Replaces the elements by their prefix sums, and returns their total.
INLINE real scanVector(Vector* v, bool exclusive) {
    real sum = 0;
    UNROLLED for (uint j = 0; j < WIDTH; ++j) {
        const real next = sum + v->element[j];
        v->element[j] = exclusive ? sum : next;
        sum = next;
    }
    return sum;
}
