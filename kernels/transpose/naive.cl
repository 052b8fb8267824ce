// One work-item moves one element.
//
// Flaw    Uncoalesced stores: consecutive work-items read along a row of A, but write a whole row
//         of the answer apart. transpose/local lets both run along rows.
// Entry   transpose(rows, columns, a, transposed): A is rows x columns.
// Launch  2-D, columns x rows work-items, rounded up to work-groups of group-x by group-y.
#include "common/real.cl"

kernel void transpose(int rows, int columns, global const real* a, global real* transposed) {
    const size_t column = get_global_id(0);
    const size_t row = get_global_id(1);
    if (row < rows && column < columns) {
        transposed[column * rows + row] = a[row * columns + column];
    }
}
