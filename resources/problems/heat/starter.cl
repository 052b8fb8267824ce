// One step: next = u + 0.2 * (the sum of the four neighbours - 4 * u). Beyond the edge, a neighbour
// is the cell itself. The launch is rounded up to work-groups of TILE x TILE.
kernel void diffuse(int rows, int columns, global const float* u, global float* next) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    // Your code goes here.
}
