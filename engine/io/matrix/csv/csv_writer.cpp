#include "io/matrix/csv/csv.h"

#include "io/text/text_writer.h"

namespace speedlab {

void writeCsv(QIODevice& file, const Matrix& matrix) {
    TextWriter out(file);
    withType(matrix.values.precision(), [&]<typename T>(T) {
        std::size_t written = 0;
        for (const T value : matrix.values.as<T>()) {
            const Digits digits(value);
            out << digits.view();
            // "1,5" could be one number; "1.0,5.0" cannot.
            if (matrix.columns == 2 &&
                digits.view().find_first_not_of("-0123456789") == std::string_view::npos) {
                out << ".0";
            }
            out << (++written % matrix.columns == 0 ? "\n" : ",");
        }
    });
}

} // namespace speedlab
