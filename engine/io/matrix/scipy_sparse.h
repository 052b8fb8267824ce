#pragma once

#include "core/data.h"
#include "io/files/reading.h"

/// What scipy.sparse.save_npz writes: an archive of the arrays of one matrix.
namespace speedlab {

bool isScipySparse(const std::vector<std::string>& members);
/// CSR, CSC, BSR, COO or DIA.
SparseMatrix readScipySparse(std::string_view archiveBytes, Reading& reading);

} // namespace speedlab
