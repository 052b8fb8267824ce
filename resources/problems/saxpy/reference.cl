kernel void saxpy(int n, float alpha, global const float* x, global float* y) {
    for (int i = 0; i < n; ++i) {
        y[i] += alpha * x[i];
    }
}
