#include "io/foreign_formats.h"

#include "core/base/errors.h"
#include "io/text/text_file.h"

#include <QRegularExpression>

#include <vector>

namespace speedlab {
namespace {

constexpr std::string_view saveAsMatrix = "save it as Matrix Market, CSV or NPY";
constexpr std::string_view saveAsImage = "save it as PNG, TIFF or NPY";
constexpr std::string_view unpackFirst = "unpack it and open the file inside";

struct ForeignFormat {
    std::string_view mark;
    std::string_view name;
    std::string_view advice = saveAsMatrix;
};

} // namespace

void refuseForeignBinary(std::string_view start) {
    using namespace std::string_view_literals;
    static const std::vector<ForeignFormat> signatures{
        {"\xd0\xcf\x11\xe0", "an Office file, such as .xls"},
        {"\x89HDF", "an HDF5 file"},
        {"CDF\x01", "a NetCDF file"},
        {"CDF\x02", "a NetCDF file"},
        {"MATLAB 5.0 MAT", "a MATLAB file"},
        {"MATLAB 7.3 MAT", "a MATLAB file"},
        {"Octave-1-", "Octave's binary format", "save it with 'save -text'"},
        {"\0\x12\x7b\x50"sv, "PETSc's binary format"},
        {"RDX3\n", "an R data file"},
        {"X\n\0\0\0"sv, "an R data file"},
        {"\x80\x04\x95", "a Python pickle"},
        {"\x80\x05\x95", "a Python pickle"},
        {"PAR1\x15", "a Parquet file"},
        {"ARROW1\0"sv, "an Arrow file"},
        {"SIMPLE  =", "a FITS file"},
        {"%PDF-", "a PDF document"},
        {"GIF87a", "a GIF image", saveAsImage},
        {"GIF89a", "a GIF image", saveAsImage},
        {"II+\0"sv, "a BigTIFF image", saveAsImage},
        {"MM\0+"sv, "a BigTIFF image", saveAsImage},
        {"P7\nWIDTH", "a PAM image", saveAsImage},
        {"\x76\x2f\x31\x01", "an OpenEXR image", saveAsImage},
        {"7z\xbc\xaf", "a 7-Zip archive", unpackFirst},
        {"Rar!\x1a", "a RAR archive", unpackFirst},
        {"\x1f\x9d", "packed with compress", unpackFirst},
        {"\x04\x22\x4d\x18", "packed with LZ4", unpackFirst},
    };
    for (const auto& [signature, name, advice] : signatures) {
        if (start.starts_with(signature)) {
            throw InputError("offset 0: this is {}; {}", name, advice);
        }
    }
}

void refuseForeignText(std::string_view start) {
    static const std::vector<ForeignFormat> firstLines{
        {R"(^zzz = zeros\(\d+,\d\);)", "a MATLAB script of triples, as PETSc writes it"},
        {R"(^\s*[A-Za-z]\w*\s*=\s*(\[[-+.,;\deE\s]*$|(zeros|sparse|spconvert)\())",
         "a MATLAB or Python script"},
        {R"(^(Mat|Vec)(rix|tor)? Object:)", "PETSc's text for viewing"},
        {R"(^# vtk DataFile)", "a VTK file"},
        {R"(^\$MeshFormat)", "a Gmsh mesh"},
        {R"(^format (ascii|binary\w+) 1\.0$)", "a PLY mesh"},
        {R"(^p (edge|sp|max|min|cnf) \d+ \d+)", "a DIMACS graph"},
        {R"(^version https://git-lfs)", "a Git LFS pointer", "fetch the file itself with 'git lfs pull'"},
        {R"(^\s*<(\?xml|!DOCTYPE|!doctype|html))", "XML or HTML"},
        {R"(^\s*(\[\s*\[|[\[{]\s*$|\{\s*"\w))", "JSON or a nested list"},
    };
    static const std::vector<QRegularExpression> patterns = [] {
        std::vector<QRegularExpression> compiled;
        compiled.reserve(firstLines.size());
        for (const ForeignFormat& format : firstLines) {
            compiled.emplace_back(QString::fromLatin1(QByteArrayView(format.mark)));
        }
        return compiled;
    }();
    constexpr std::size_t mostLines = 12;
    constexpr std::size_t mostLetters = 100;
    for (TextCursor cursor{start}; !cursor.atEnd() && cursor.line <= mostLines;) {
        const std::size_t number = cursor.line;
        const QString line = QString::fromLatin1(QByteArrayView(cursor.takeLine().substr(0, mostLetters)));
        for (std::size_t index = 0; index < patterns.size(); ++index) {
            if (line.contains(patterns[index])) {
                throw InputError("line {}: this is {}; {}", number, firstLines[index].name,
                                 firstLines[index].advice);
            }
        }
    }
}

} // namespace speedlab
