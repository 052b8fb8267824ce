#include "ui/pages/class/class_page.h"

#include "ui/pages/class/marking_panel.h"
#include "ui/pages/class/problem_panel.h"
#include "ui/pages/common/results_panel.h"
#include "ui/widgets/controls.h"

namespace speedlab {

ClassPage::ClassPage(Workbench& workbench)
    : Page(workbench), tabs_(new QTabWidget), problem_(new ProblemPanel(workbench)),
      marking_(new MarkingPanel(workbench)) {
    tabs_->setObjectName("classViews");
    tabs_->addTab(problem_, "Your own problem");
    tabs_->addTab(marking_, "Mark a class");
    problem_->setContentsMargins(0, 8, 0, 0);
    marking_->setContentsMargins(0, 8, 0, 0);
    setLayout(makeColumn({tabs_}));
}

bool ClassPage::showsProblem() const {
    return tabs_->currentWidget() == problem_;
}

void ClassPage::openProblem(const std::string& path) {
    tabs_->setCurrentWidget(problem_);
    problem_->open(path);
}

void ClassPage::run() {
    showsProblem() ? problem_->run() : marking_->run();
}

void ClassPage::stop() {
    problem_->stop();
    marking_->stop();
}

void ClassPage::setPresenting(bool /*presenting*/) {
    problem_->findChild<ResultsPanel*>()->fitType();
}

void ClassPage::save() {
    if (showsProblem()) {
        problem_->reload();
    } else {
        marking_->exportSheet();
    }
}

} // namespace speedlab
