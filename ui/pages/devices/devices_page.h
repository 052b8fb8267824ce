#pragma once

#include "ui/pages/page.h"

namespace speedlab {

class DevicesPage : public Page {
public:
    explicit DevicesPage(Workbench& workbench) : Page(workbench) {}
};

} // namespace speedlab
