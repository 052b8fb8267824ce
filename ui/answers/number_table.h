#pragma once

#include "core/data.h"

#include <QStringList>

class QWidget;

namespace speedlab {

/// A matrix's elements, with the digits that its precision holds. Rows and columns count from 1, unless
/// `headings` name the columns. A vector stands upright.
QWidget* makeNumberTable(const Matrix& matrix, const QStringList& headings = {}, int firstRow = 1);

} // namespace speedlab
