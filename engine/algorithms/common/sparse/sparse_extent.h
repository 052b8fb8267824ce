#pragma once

#include "problem/algorithm.h"

namespace speedlab {

/// The extent of a sparse matrix, in floating point like Work.
struct SparseExtent {
    double rows = 0;
    double columns = 0;
    double entries = 0;

    static SparseExtent of(const SparseMatrix& matrix);
    /// Of the matrix that a task loads or generates, without making it.
    static SparseExtent expected(const Task& task);

    /// One product in CSR.
    Work product(Precision precision) const;
};

/// The mean length of a `random` matrix's rows.
double entriesPerRow(const Task& task);

} // namespace speedlab
