#pragma once

#include "ui/pages/common/page.h"
#include "ui/pages/common/results_panel.h"
#include "ui/widgets/controls.h"

namespace speedlab {

/// A page that is mostly a ResultsPanel, with a card of its own at the left.
class ChartPage : public Page {
public:
    void save() override { results().exports().save("png"); }
    void copy() override { results().exports().copyChart(); }
    void setPresenting(bool /*presenting*/) override { results().fitType(); }

protected:
    explicit ChartPage(Workbench& workbench) : Page(workbench), results_(new ResultsPanel(workbench)) {}

    ResultsPanel& results() const { return *results_; }

    void layOutWith(QWidget* side) {
        setLayout(makeRow({side, results_}));
        layout()->setSpacing(12);
    }

private:
    ResultsPanel* results_;
};

} // namespace speedlab
