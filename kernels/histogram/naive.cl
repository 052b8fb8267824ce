// One work-item counts one pixel. Many may want the same counter at once, so each addition is
// atomic.
//
// Flaw    Contention: the whole device queues for 768 counters in global memory, and for only three
//         if the image has one colour. histogram/local privatises them.
// Entry   histogram(n, pixels, counts): n RGBA pixels. counts[level][channel] starts at zero.
// Launch  1-D, n work-items, rounded up to work-groups of `group`.

kernel void histogram(int n, global const uchar4* pixels, global uint* counts) {
    const int i = get_global_id(0);
    if (i >= n) {
        return;
    }

    const uchar4 pixel = pixels[i];
    atomic_inc(&counts[3 * pixel.x + 0]);
    atomic_inc(&counts[3 * pixel.y + 1]);
    atomic_inc(&counts[3 * pixel.z + 2]);
}
