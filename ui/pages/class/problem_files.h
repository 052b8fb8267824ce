#pragma once

#include "ui/controllers/workbench.h"

#include <QTabWidget>

namespace speedlab {

class CodeEditor;

/// A problem's files, each behind a tab, to edit. It keeps working while the problem has mistakes.
class ProblemFiles : public QWidget {
public:
    explicit ProblemFiles(Workbench& workbench);
    /// Saves, so that no edit is lost.
    ~ProblemFiles() override;

    /// Shows the problem file and the kernels beside it, as they are on the disk. Edits must be saved first.
    void show(const std::string& problemPath, const std::vector<std::string>& namedKernels);
    /// Writes the files that were edited here. One that has changed on the disk meanwhile is kept as
    /// NAME.bak. Throws Error.
    void save();
    /// Asks for a name, and adds a file that starts as a copy of the one in front.
    void askForKernel();
    /// Marks them, and goes to the first.
    void showErrors(const std::vector<BuildError>& errors);

private:
    struct File {
        std::string name;
        /// As it was read.
        std::string bytes;
        CodeEditor* editor;
    };

    void add(const std::string& name);

    Workbench& workbench_;
    QTabWidget* tabs_;
    std::filesystem::path folder_;
    /// In the order of the tabs.
    std::vector<File> files_;
};

} // namespace speedlab
