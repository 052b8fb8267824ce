// A work-item for each body: n * n global loads.
#include "gravity.cl"

kernel void attract(int n, global const float4* bodies, global float4* pulls) {
    const int i = get_global_id(0);
    if (i < n) {
        const float4 body = bodies[i];
        float4 sum = 0;
        for (int j = 0; j < n; ++j) {
            sum += pullOn(body, bodies[j]);
        }
        pulls[i] = sum / n;
    }
}
