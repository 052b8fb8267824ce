// A work-group loads its tile once, with a halo of one cell. Where a cache already holds the
// neighbours, that saves less than the barrier costs: measure it.
#define SIDE (TILE + 2)

kernel void diffuse(int rows, int columns, global const float* u, global float* next) {
    local float cells[SIDE][SIDE];
    const int left = get_group_id(0) * TILE - 1;
    const int top = get_group_id(1) * TILE - 1;
    for (int i = get_local_id(1) * TILE + get_local_id(0); i < SIDE * SIDE; i += TILE * TILE) {
        const int row = clamp(top + i / SIDE, 0, rows - 1);
        const int column = clamp(left + i % SIDE, 0, columns - 1);
        cells[i / SIDE][i % SIDE] = u[row * columns + column];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const int x = get_local_id(0) + 1;
    const int y = get_local_id(1) + 1;
    if (left + x < columns && top + y < rows) {
        const float around = cells[y][x - 1] + cells[y][x + 1] + cells[y - 1][x] + cells[y + 1][x];
        next[(top + y) * columns + left + x] = cells[y][x] + 0.2f * (around - 4 * cells[y][x]);
    }
}
