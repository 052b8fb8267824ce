kernel void diffuse(int rows, int columns, global const float* u, global float* next) {
    for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < columns; ++x) {
            const float here = u[y * columns + x];
            const float around =
                u[y * columns + max(x - 1, 0)] + u[y * columns + min(x + 1, columns - 1)] +
                u[max(y - 1, 0) * columns + x] + u[min(y + 1, rows - 1) * columns + x];
            next[y * columns + x] = here + 0.2f * (around - 4 * here);
        }
    }
}
