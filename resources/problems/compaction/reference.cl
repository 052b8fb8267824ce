kernel void compact(int n, global const int* values, global int* kept, global int* count) {
    int place = 0;
    for (int i = 0; i < n; ++i) {
        if (values[i] > 0) {
            kept[place++] = values[i];
        }
    }
    *count = place;
}
