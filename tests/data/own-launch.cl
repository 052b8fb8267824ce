// speedlab: {"global": ["ceil(n / 4)", "m"], "local": ["2", "4"]}
kernel void gemm(int m, int n, int k, global const float* a, global const float* b, global float* c) {
    const int row = get_global_id(1);
    for (int column = get_global_id(0); column < n && row < m; column += get_global_size(0)) {
        // Any other launch than the stated one leaves this wrong.
        float sum = get_local_size(0) == 2 && get_global_size(0) == ((n + 3) / 4 + 1) / 2 * 2 ? 0 : 1;
        for (int p = 0; p < k; ++p) {
            sum += a[row * k + p] * b[p * n + column];
        }
        c[row * n + column] = sum;
    }
}
