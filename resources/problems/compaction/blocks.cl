// Each work-group counts its block, one work-group turns the counts into places, and each then
// fills its place. The values are read twice, whatever n is.

// The sum of `value` over the work-items up to this one. Afterwards scratch[GROUP - 1] is the
// total.
int prefixSum(int value, local int* scratch) {
    const int item = get_local_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    scratch[item] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int offset = 1; offset < GROUP; offset *= 2) {
        value += item >= offset ? scratch[item - offset] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        scratch[item] = value;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return value;
}

kernel void countBlocks(int n, global const int* values, global int* sums, local int* scratch) {
    const int i = get_global_id(0);
    const int count = prefixSum(i < n && values[i] > 0, scratch);
    if (get_local_id(0) == GROUP - 1) {
        sums[get_group_id(0)] = count;
    }
}

kernel void placeBlocks(int blocks, global int* sums, global int* count, local int* scratch) {
    int before = 0;
    for (int first = 0; first < blocks; first += GROUP) {
        const int block = first + get_local_id(0);
        const int own = block < blocks ? sums[block] : 0;
        const int place = before + prefixSum(own, scratch) - own;
        if (block < blocks) {
            sums[block] = place;
        }
        before += scratch[GROUP - 1];
    }
    if (get_local_id(0) == 0) {
        *count = before;
    }
}

kernel void scatterBlocks(int n, global const int* values, global const int* sums, global int* kept,
                          local int* scratch) {
    const int i = get_global_id(0);
    const int value = i < n ? values[i] : 0;
    const int place = sums[get_group_id(0)] + prefixSum(value > 0, scratch) - 1;
    if (value > 0) {
        kept[place] = value;
    }
}
