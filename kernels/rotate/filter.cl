#include "common/pixels.cl"

// Interpolation: the weighted sum of TAPS x TAPS pixels. Outside the source lies the fill.
static uchar4 filtered(global const uchar4* source, int2 size, Position position, uchar4 fill) {
    if (TAPS == 1) {
        return pixelAt(source, size, position.corner, fill);
    }
    float4 sum = 0;
    UNROLLED for (int down = 0; down < TAPS; ++down) {
        UNROLLED for (int across = 0; across < TAPS; ++across) {
            const uchar4 tap = pixelAt(source, size, position.corner + (int2)(across, down), fill);
            const float2 t = position.fraction;
            sum += WEIGHT(across, t.x) * WEIGHT(down, t.y) * premultiplied(tap);
        }
    }
    return unpremultiplied(sum, pixelAt(source, size, nearestTo(position), fill));
}
