#pragma once

#include "ui/pages/page.h"

namespace speedlab {

class ImagePage : public Page {
public:
    explicit ImagePage(Workbench& workbench) : Page(workbench) {}
};

} // namespace speedlab
