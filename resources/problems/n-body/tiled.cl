// Each work-item loads one body of a tile, and all then use the whole tile: GROUP times fewer
// global loads. Those beyond n load too, since every work-item must reach the barriers.
#include "gravity.cl"

kernel void attract(int n, global const float4* bodies, global float4* pulls) {
    local float4 tile[GROUP];
    const int i = get_global_id(0);
    const float4 body = bodies[min(i, n - 1)];
    float4 sum = 0;
    for (int first = 0; first < n; first += GROUP) {
        // A body without mass pulls nothing.
        const int j = first + get_local_id(0);
        tile[get_local_id(0)] = j < n ? bodies[j] : (float4)0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < GROUP; ++k) {
            sum += pullOn(body, tile[k]);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (i < n) {
        pulls[i] = sum / n;
    }
}
