#pragma once

class QWidget;

namespace speedlab {

/// Makes the Tab key follow the layouts below `root`. Qt follows the order in which widgets were made, which
/// sends it astray in forms that are rebuilt.
void orderTabsByLayout(QWidget& root);

} // namespace speedlab
