// One work-item sums the absolute values of one row. A second launch finds the largest sum.
//
// Flaw    Uncoalesced access: consecutive work-items read addresses a whole row apart, so on a GPU
//         each load is a memory transaction of its own. norm/tuned reads along the rows.
// Entry   rowSums(rows, columns, a, sums)
// Launch  1-D, `rows` work-items, rounded up to work-groups of `group`.
#include "common/combine.cl"

kernel void rowSums(int rows, int columns, global const real* a, global real* sums) {
    const size_t row = get_global_id(0);
    if (row >= rows) {
        return;
    }
    // Kahan summation, since a plain f32 sum of a long row loses too many digits.
    Compensated total = {0, 0};
    for (int column = 0; column < columns; ++column) {
        addTo(&total, fabs(a[row * columns + column]));
    }
    sums[row] = total.sum;
}
