// Each kernel has a work-item for each value, rounded up to whole work-groups.

// sums[i] is 1 if values[i] is kept, and else 0.
kernel void mark(int n, global const int* values, global int* sums) {
    const int i = get_global_id(0);
    // Your code goes here.
}

// Launched with offset = 1, 2, 4 ..., after which sums[i] counts the kept values up to i.
kernel void addBehind(int n, int offset, global const int* sums, global int* next) {
    const int i = get_global_id(0);
    // Your code goes here.
}

// Puts each kept value in its place, and writes their number.
kernel void scatter(int n, global const int* values, global const int* sums, global int* kept,
                    global int* count) {
    const int i = get_global_id(0);
    // Your code goes here.
}
