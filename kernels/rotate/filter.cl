#include "common/turn.cl"

// The colour at a position: the weighted sum of TAPS x TAPS pixels, where outside the source lies
// the fill.
static uchar4 filtered(global const uchar4* source, int2 size, Position position, uchar4 fill) {
    if (TAPS == 1) {
        return pixelAt(source, size, position.corner, fill);
    }
    float4 sum = 0;
    UNROLLED for (int down = 0; down < TAPS; ++down) {
        UNROLLED for (int across = 0; across < TAPS; ++across) {
            const uchar4 tap = pixelAt(source, size, position.corner + (int2)(across, down), fill);
            sum += WEIGHT(across, position.fraction.x) * WEIGHT(down, position.fraction.y) *
                   weightedByAlpha(tap);
        }
    }
    return unweighted(sum, pixelAt(source, size, nearestTo(position), fill));
}
