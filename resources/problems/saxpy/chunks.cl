// Each work-item takes a run of 32 elements, as a CPU's thread would. On a GPU, adjacent work-items
// are then 128 bytes apart at every step: uncoalesced access.
kernel void saxpy(int n, float alpha, global const float* x, global float* y) {
    const int first = 32 * get_global_id(0);
    for (int i = first; i < min(first + 32, n); ++i) {
        y[i] += alpha * x[i];
    }
}
