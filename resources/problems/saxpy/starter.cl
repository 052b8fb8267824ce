// Set y[i] to alpha * x[i] + y[i], for each i below n. There is a work-item for each element,
// rounded up to whole work-groups.
kernel void saxpy(int n, float alpha, global const float* x, global float* y) {
    const int i = get_global_id(0);
    // Your code goes here.
}
