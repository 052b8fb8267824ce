// A work-item for each row. The launch is rounded up to whole work-groups, so it tests its bound.
kernel void rowSums(int rows, int columns, global const float* a, global float* sums) {
    const int row = get_global_id(0);
    if (row < rows) {
        float sum = 0;
        for (int column = 0; column < columns; ++column) {
            sum += a[row * columns + column];
        }
        sums[row] = sum;
    }
}
