// Starting from z = 0, count the steps z = z * z + c, up to LIMIT, that begin with |z|^2 <= 4.
// The answer must be exact, so write the step as (x * x - y * y + c.x, 2 * x * y + c.y).
#include "plane.cl"

kernel void mandelbrot(int width, int height, float spacing, global uchar4* image) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= width || y >= height) {
        return;
    }
    const float2 c = pointAt(x, y, width, height, spacing);
    int steps = 0;
    // Your code goes here.
    image[y * width + x] = colourOf(steps);
}
