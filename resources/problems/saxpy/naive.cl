// Adjacent work-items take adjacent elements, so a GPU coalesces their accesses.
kernel void saxpy(int n, float alpha, global const float* x, global float* y) {
    const int i = get_global_id(0);
    if (i < n) {
        y[i] += alpha * x[i];
    }
}
