#pragma once

#include "planning/setup.h"
#include "problem/algorithm.h"
#include "ui/controllers/workbench.h"

#include <QWidget>

class QLineEdit;
class QPushButton;

namespace speedlab {

/// Chooses between generated data at some sizes, and the user's files.
class DataPicker : public QWidget {
    Q_OBJECT

public:
    explicit DataPicker(Workbench& workbench);

    /// The files stay, as far as it takes any.
    void setAlgorithm(const Algorithm& algorithm);
    void setSetup(const Setup& setup);
    /// Each is the first operand of a case.
    void setFiles(const std::vector<Input>& files);
    bool usesFiles() const;
    /// The operands that come from files, or are about to.
    std::size_t fileCount() const;
    /// A sweep takes one size.
    void setSweeping(bool sweeping);
    /// Throws an InputError if a file is missing.
    void fill(Setup& setup) const;

signals:
    void changed();

private:
    void rebuild();
    QLayout* makeOperand(std::size_t operand);
    void askForFiles(std::size_t operand);

    Workbench& workbench_;
    const Algorithm* algorithm_ = nullptr;
    /// By operand; only the first may have several files.
    std::map<std::size_t, std::vector<Input>> files_;
    QPushButton* generated_;
    QPushButton* fromFiles_;
    QLineEdit* sizes_;
    QWidget* sizesRow_;
    QWidget* operands_ = nullptr;
};

} // namespace speedlab
