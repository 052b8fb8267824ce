#pragma once

#include "ui/pages/page.h"

namespace speedlab {

class ComparePage : public Page {
public:
    explicit ComparePage(Workbench& workbench) : Page(workbench) {}
};

} // namespace speedlab
