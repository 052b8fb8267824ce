#pragma once

#include "core/device.h"

#include <QString>

namespace speedlab {

/// The variant whose kernel this text is most likely an edit of; null if it is like none. Comments and layout
/// do not count, so a copy that was saved from another release is still recognised.
const VariantInfo* originOf(const QString& text, const Inventory& inventory);

} // namespace speedlab
