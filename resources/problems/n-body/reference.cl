#include "gravity.cl"

kernel void attract(int n, global const float4* bodies, global float4* pulls) {
    for (int i = 0; i < n; ++i) {
        const float4 body = bodies[i];
        float4 sum = 0;
        for (int j = 0; j < n; ++j) {
            sum += pullOn(body, bodies[j]);
        }
        pulls[i] = sum / n;
    }
}
