#pragma once

#include "ui/pages/page.h"

namespace speedlab {

class ResultsPage : public Page {
public:
    explicit ResultsPage(Workbench& workbench) : Page(workbench) {}
};

} // namespace speedlab
