#pragma once

#include "ui/controllers/workbench.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QPushButton;
class QTabBar;

namespace speedlab {

class CodeEditor;

/// A variant's source to read and edit, what changed from the step before, and what the user changed.
/// An edit stays with its variant, also from one start of the program to the next, until it is reset.
class SourcePanel : public QWidget {
public:
    /// `beside` stands at the end of the line under the source.
    SourcePanel(Workbench& workbench, QWidget* beside);
    ~SourcePanel() override;

    /// Either may be null: there is no variant, or it is the first step.
    void showVariant(const VariantInfo* variant, const VariantInfo* previous);
    /// Opens the changes from the step before, if there is one.
    void showChanges();
    /// Undo brings the old text back.
    void replaceText(const QString& text);
    /// Empty while the text is the stock kernel's.
    std::optional<KernelSource> edited() const;
    /// Marks those that lie in this source, and goes to the first.
    void showErrors(const std::vector<BuildError>& errors);
    /// Marks its lines, if it is of the text as it now stands.
    void showExplanation(const Explanation& explanation);
    void clearMarks();
    /// Brings the source to the front, with the cursor there.
    void goTo(int line);
    CodeEditor& editor() const { return *editor_; }
    void save();

private:
    QString draftKey() const { return "kernelEdits/" + QString::fromStdString(path_); }
    std::string fileName() const;
    bool isEdited() const;
    void keepDraft();
    void showTab();

    Workbench& workbench_;
    QTabBar* tabs_;
    QLabel* summary_;
    CodeEditor* editor_;
    CodeEditor* diff_;
    QPushButton* reset_;
    /// Of the variant's own file, below kernels/.
    std::string path_;
    QString idea_;
    QString stock_;
    QString previous_;
    QTimer keeping_;
};

} // namespace speedlab
