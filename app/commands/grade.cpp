#include "app/commands/commands.h"
#include "app/commands/file_claims.h"
#include "app/commands/session.h"
#include "app/console/console.h"
#include "app/console/table.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/system/terminal.h"
#include "grading/mark_export.h"
#include "io/files/files.h"
#include "problem/catalogue.h"

#include <climits>

namespace speedlab {
namespace {

std::string marksText(const MarkSheet& sheet) {
    using enum console::Table::Align;
    std::vector<Mark> marks = sheet.marks;
    sortBy(marks, [](const Mark& mark) { return mark.rank.value_or(INT_MAX); });
    console::Table table({{"rank", Right}, {"file"}, {"status"}, {"compute", Right}, {"speedup", Right}});
    for (const Mark& mark : marks) {
        table.add({mark.rank ? std::to_string(*mark.rank) : "", mark.file,
                   toText(mark.status.value_or(Status::Cancelled)),
                   mark.computeSeconds ? formatSeconds(*mark.computeSeconds) : "",
                   mark.speedup ? formatFigure(*mark.speedup) + "×" : ""},
                  remarkOn(mark));
    }
    return table.text() + "\n" + console::paragraph(console::printable(sheet.method()));
}

/// Returns whether all were written.
bool exportSheet(const std::vector<std::string>& paths, const MarkSheet& sheet,
                 void (*report)(std::string_view)) {
    bool isWritten = true;
    for (const std::string& path : paths) {
        try {
            exportMarks(path, sheet);
        } catch (const Error& error) {
            report(error.what());
            isWritten = false;
        }
    }
    return isWritten;
}

} // namespace

ExitCode commands::grade(Assignment assignment, const std::vector<std::string>& paths,
                         const Presentation& presentation) {
    algorithmNamed(assignment.setup.algorithm);
    for (const std::string& path : presentation.exports) {
        requireMarksExtension(path);
        requireWritable(path);
    }
    FileClaims files;
    files.addInputs(assignment.setup);
    for (const std::string& path : paths) {
        files.addInput(path);
    }
    files.addExports(presentation);

    Session session;
    Session::load(assignment.setup);
    session.inventory();
    Grader grader(session.runner(), assignment, paths);
    const MarkSheet& sheet = grader.sheet();
    if (!sheet.unconfinedBecause.empty()) {
        console::tell("warning: the submissions are not confined, and run with your rights: " +
                      sheet.unconfinedBecause);
    }
    QObject::connect(&grader, &Grader::judged, [&](std::size_t index) {
        const Mark& mark = sheet.marks[index];
        console::tell(fmt::format("[{}/{}] {}: {}", index + 1, sheet.marks.size(),
                                  console::printable(mark.file), toText(*mark.status)));
        // So that not even a crash loses a mark.
        exportSheet(presentation.exports, sheet, [](std::string_view) {});
    });
    Session::await([&grader] { return grader.isRunning(); }, [&grader] { grader.stop(); });
    if (!grader.refusal().empty()) {
        throw InputError("nothing was marked: {}", grader.refusal());
    }
    console::print(presentation.format == OutputFormat::Json  ? marksToJson(sheet)
                   : presentation.format == OutputFormat::Csv ? marksToCsv(sheet)
                                                              : marksText(sheet));
    const bool isWritten = exportSheet(presentation.exports, sheet,
                                       [](std::string_view problem) { console::tell(std::string(problem)); });
    if (terminal::wasInterrupted()) {
        console::tell("stopped; the finished marks are kept");
    }
    return isWritten && !terminal::wasInterrupted() ? Success : Failure;
}

} // namespace speedlab
