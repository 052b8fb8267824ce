// Hillis and Steele's prefix sum: log2(n) passes over global memory.

// sums[i] is 1 if values[i] is kept, and else 0.
kernel void mark(int n, global const int* values, global int* sums) {
    const int i = get_global_id(0);
    if (i < n) {
        sums[i] = values[i] > 0;
    }
}

// Launched with offset = 1, 2, 4 ..., after which sums[i] counts the kept values up to i.
kernel void addBehind(int n, int offset, global const int* sums, global int* next) {
    const int i = get_global_id(0);
    if (i < n) {
        next[i] = sums[i] + (i >= offset ? sums[i - offset] : 0);
    }
}

// Puts each kept value in its place, and writes their number.
kernel void scatter(int n, global const int* values, global const int* sums, global int* kept,
                    global int* count) {
    const int i = get_global_id(0);
    if (i < n && values[i] > 0) {
        kept[sums[i] - 1] = values[i];
    }
    if (i == n - 1) {
        *count = sums[i];
    }
}
