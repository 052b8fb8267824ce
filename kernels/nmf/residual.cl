// Ends a fused update on a GPU, by summing EXPLAINED. In W's update, partialCount is 0, and each
// work-group stores a partial sum of its work-items' `own`. In H's, the first work-group adds up
// that many, which saves a launch.
INLINE void recordResidual(real own, global real* partialSums, uint partialCount,
                           global real* explained, local real* scratch) {
    const uint group = get_group_id(1) * get_num_groups(0) + get_group_id(0);
    if (partialCount > 0 && group > 0) {
        return;
    }
    real sum = partialCount > 0 ? 0 : own;
    for (uint i = get_local_id(0); i < partialCount; i += get_local_size(0)) {
        sum += partialSums[i];
    }
    sum = SUM_IN_GROUP(sum, scratch);
    if (get_local_id(0) == 0) {
        *(partialCount > 0 ? explained : partialSums + group) = sum;
    }
}
