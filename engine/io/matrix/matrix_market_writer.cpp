#include "io/matrix/matrix_market.h"

#include "io/text/text_writer.h"

namespace speedlab {

// u32 is written as real too: other programs read an integer field as signed.

void writeMatrixMarket(QIODevice& file, const Matrix& matrix) {
    TextWriter out(file);
    out << "%%MatrixMarket matrix array real general\n" << matrix.rows << " " << matrix.columns << "\n";
    withType(matrix.values.precision(), [&]<typename T>(T) {
        const std::span<T> values = matrix.values.as<T>();
        for (std::size_t column = 0; column < matrix.columns; ++column) {
            for (std::size_t row = 0; row < matrix.rows; ++row) {
                out << values[row * matrix.columns + column] << "\n";
            }
        }
    });
}

void writeMatrixMarket(QIODevice& file, const SparseMatrix& matrix) {
    TextWriter out(file);
    out << "%%MatrixMarket matrix coordinate real general\n";
    out << matrix.rows << " " << matrix.columns << " " << matrix.entries() << "\n";
    withType(matrix.values.precision(), [&]<typename T>(T) {
        const std::span<T> values = matrix.values.as<T>();
        for (std::size_t row = 0; row < matrix.rows; ++row) {
            for (auto entry = matrix.rowStarts[row]; entry < matrix.rowStarts[row + 1]; ++entry) {
                out << row + 1 << " " << matrix.columnIndices[entry] + 1 << " " << values[entry] << "\n";
            }
        }
    });
}

} // namespace speedlab
