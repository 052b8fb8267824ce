// One work-item sums one row, and a second launch finds the largest sum.
// Neighbouring items read addresses a whole row apart, which a GPU cannot merge into one access.
//
// Entry   rowSums(rows, columns, a, sums)
// Launch  1-D, `rows` items, rounded up to work-groups of `group`.
#include "common/combine.cl"

kernel void rowSums(int rows, int columns, global const real* a, global real* sums) {
    const size_t row = get_global_id(0);
    if (row >= rows) {
        return;
    }
    Compensated total = {0, 0};
    for (int column = 0; column < columns; ++column) {
        addTo(&total, fabs(a[row * columns + column]));
    }
    sums[row] = total.sum;
}
