#pragma once

#include "ui/pages/page.h"

namespace speedlab {

class KernelsPage : public Page {
public:
    explicit KernelsPage(Workbench& workbench) : Page(workbench) {}
};

} // namespace speedlab
