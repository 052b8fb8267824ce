// The right answer, as plainly as it can be written: one work-item does it all.
kernel void rowSums(int rows, int columns, global const float* a, global float* sums) {
    for (int row = 0; row < rows; ++row) {
        float sum = 0;
        for (int column = 0; column < columns; ++column) {
            sum += a[row * columns + column];
        }
        sums[row] = sum;
    }
}
