// What all versions share. A fused multiply-add rounds otherwise than a product and a sum, which
// would change some counts from one device to the next.
#pragma OPENCL FP_CONTRACT OFF

// The image is centred on -0.5, and `spacing` lies between two pixels.
float2 pointAt(int x, int y, int width, int height, float spacing) {
    return (float2)((x - width / 2) * spacing - 0.5f, (y - height / 2) * spacing);
}

uchar4 colourOf(int steps) {
    const int level = min(8 * steps, 255);
    return steps == LIMIT ? (uchar4)(0, 0, 0, 255)
                          : (uchar4)(level, level * level / 255, 255 - level / 2, 255);
}
