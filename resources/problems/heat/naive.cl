// A five-point stencil, with a work-item for each cell. Every value is loaded five times.
kernel void diffuse(int rows, int columns, global const float* u, global float* next) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x < columns && y < rows) {
        const float here = u[y * columns + x];
        const float around = u[y * columns + max(x - 1, 0)] +
                             u[y * columns + min(x + 1, columns - 1)] +
                             u[max(y - 1, 0) * columns + x] + u[min(y + 1, rows - 1) * columns + x];
        next[y * columns + x] = here + 0.2f * (around - 4 * here);
    }
}
