#pragma once

#include "ui/controllers/workbench.h"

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
    /// While presenting, a page may put away what the audience need not see.
    virtual void setPresenting(bool /*presenting*/) {}

protected:
    Workbench& workbench() const { return workbench_; }

private:
    Workbench& workbench_;
};

} // namespace speedlab
