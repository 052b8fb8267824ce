// Points within the main cardioid and the disc to its left never escape, and take the most steps.
// A test for them is one more branch, but whole warps take it together.
#include "plane.cl"

kernel void mandelbrot(int width, int height, float spacing, global uchar4* image) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= width || y >= height) {
        return;
    }
    const float2 c = pointAt(x, y, width, height, spacing);
    const float q = (c.x - 0.25f) * (c.x - 0.25f) + c.y * c.y;
    const bool isInside =
        q * (q + c.x - 0.25f) < 0.249f * c.y * c.y || (c.x + 1) * (c.x + 1) + c.y * c.y < 0.062f;
    float2 z = 0;
    int steps = isInside ? LIMIT : 0;
    while (steps < LIMIT && z.x * z.x + z.y * z.y <= 4) {
        z = (float2)(z.x * z.x - z.y * z.y + c.x, 2 * z.x * z.y + c.y);
        ++steps;
    }
    image[y * width + x] = colourOf(steps);
}
