// pulls[i] is the mean of pullOn(bodies[i], bodies[j]) over all j. There is a work-item for each
// body, rounded up to work-groups of GROUP.
#include "gravity.cl"

kernel void attract(int n, global const float4* bodies, global float4* pulls) {
    const int i = get_global_id(0);
    // Your code goes here.
}
