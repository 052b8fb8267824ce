#pragma once

#include "ui/controllers/workbench.h"

#include <QListWidget>

namespace speedlab {

/// The runs of the history, of which several can be selected.
class RunList : public QListWidget {
    Q_OBJECT

public:
    explicit RunList(Workbench& workbench);

    /// The oldest first.
    std::vector<History::Entry> selected() const;
    /// Copies results files or references into the history, and selects them beside what is selected if
    /// `overlays`.
    void import(const QStringList& paths, bool overlays);
    /// These and no others, as soon as they have been written.
    void select(const QStringList& ids);
    /// It follows the history only while its page is in front, where it may itself be hidden.
    void setInFront(bool inFront);
    void askToRename();
    void askToDelete();

signals:
    /// Other runs are selected, or one of them has changed.
    void choiceChanged();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void reload();
    void announce();

    Workbench& workbench_;
    std::vector<History::Entry> entries_;
    /// To be selected once they have been written.
    QStringList arriving_;
    QStringList announced_;
    bool isInFront_ = false;
};

} // namespace speedlab
