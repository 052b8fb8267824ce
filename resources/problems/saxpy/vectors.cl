// Four elements at once: still coalesced, with a quarter of the loads. The last work-item takes
// what is left over.
kernel void saxpy(int n, float alpha, global const float* x, global float* y) {
    const int i = get_global_id(0);
    if (4 * i + 4 <= n) {
        vstore4(alpha * vload4(i, x) + vload4(i, y), i, y);
    } else {
        for (int j = 4 * i; j < n; ++j) {
            y[j] += alpha * x[j];
        }
    }
}
