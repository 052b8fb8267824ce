// The smallest proof that a device works: each work-item writes one letter. Its time is the launch
// overhead.
//
// Entry   greet(out)
// Launch  1-D, a work-item per letter.
#include "common/real.cl"

constant char greeting[] = "Hello, World!";

kernel void greet(global real* out) {
    out[get_global_id(0)] = greeting[get_global_id(0)];
}
