#pragma once

#include "explanation/explanation.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace speedlab {

class WarpView;

/// Chooses one of a kernel's accesses, and one of the patterns that it takes, and draws that.
class WarpPanel : public QWidget {
    Q_OBJECT

public:
    WarpPanel();

    /// Starts at the access that the first hint is about, or else at the costliest. `file` is the user's.
    void setCounts(const Counts& counts, const std::string& file);
    /// Likewise within a line. False if it has no access to draw.
    bool showLine(const SourceLine& place);
    void showSite(std::size_t site);
    bool isEmpty() const;
    SourceLine place() const;

signals:
    void placeChanged();

private:
    const SiteCounts& current() const;
    bool showCostliest(const std::function<bool(const SourceLine&)>& isEligible);
    void showCurrentSite();
    void showPattern(std::size_t index);

    Counts counts_;
    std::size_t pattern_ = 0;
    QComboBox* sites_;
    QLabel* cost_;
    QLabel* frequency_;
    QPushButton* next_;
    WarpView* view_;
    QLabel* remedy_;
};

} // namespace speedlab
