#pragma once

#include "ui/controllers/workbench.h"
#include "ui/widgets/controls.h"

#include <QWidget>

namespace speedlab {

/// One entry of the side bar. The window's menus and shortcuts reach the page in front through the
/// virtual functions.
class Page : public QWidget {
public:
    explicit Page(Workbench& workbench) : workbench_(workbench) {}

    /// Files that were opened or dropped: a picture for the Image page, and matrices or pictures for Compare.
    virtual void openInputs(const std::vector<Input>& /*inputs*/) {}
    /// A .cl file that was opened or dropped, for the Kernels page.
    virtual void openKernel(const QString& /*path*/) {}
    /// Ctrl+R
    virtual void run() {}
    /// Escape. It reaches every page.
    virtual void stop() {}
    /// Ctrl+S
    virtual void save() {}
    /// Ctrl+C and Ctrl+V, unless a text field takes them.
    virtual void copy() {}
    virtual void paste() {}
    /// Called once the type has its new size. See also putBackstage().
    virtual void setPresenting(bool /*presenting*/) {}
    /// Page Down while presenting, and with -1 Page Up.
    virtual void moveOn(int direction) { stepTabs(*this, direction); }
    /// What the hidden controls would tell, in one line.
    virtual QString caption() const { return {}; }
    /// What the presenter is offered beside Run; null if nothing.
    virtual QAction* secondAction() const { return nullptr; }

protected:
    Workbench& workbench() const { return workbench_; }

private:
    Workbench& workbench_;
};

} // namespace speedlab
