#pragma once

#include "ui/pages/common/page.h"

#include <QTabWidget>

namespace speedlab {

class MarkingPanel;
class ProblemPanel;

/// A lecturer's page: a problem of one's own, and the marking of a class.
class ClassPage : public Page {
public:
    explicit ClassPage(Workbench& workbench);

    void openProblem(const std::string& path);
    void run() override;
    void stop() override;
    void save() override;
    void setPresenting(bool presenting) override;

private:
    bool showsProblem() const;

    QTabWidget* tabs_;
    ProblemPanel* problem_;
    MarkingPanel* marking_;
};

} // namespace speedlab
