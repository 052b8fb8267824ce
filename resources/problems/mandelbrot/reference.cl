#include "plane.cl"

kernel void mandelbrot(int width, int height, float spacing, global uchar4* image) {
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const float2 c = pointAt(x, y, width, height, spacing);
            float2 z = 0;
            int steps = 0;
            while (steps < LIMIT && z.x * z.x + z.y * z.y <= 4) {
                z = (float2)(z.x * z.x - z.y * z.y + c.x, 2 * z.x * z.y + c.y);
                ++steps;
            }
            image[y * width + x] = colourOf(steps);
        }
    }
}
