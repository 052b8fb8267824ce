#pragma once

#include "explanation/trace/trace.h"

#include <QWidget>

namespace speedlab {

/// One access of a warp: its 32 work-items above, and below them the sectors of global memory, or the banks
/// of local memory, that they ask for.
class WarpView : public QWidget {
public:
    WarpView();

    void setAccess(MemorySpace space, const WarpAccess& access);
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// Both draw the memory into `area`, and return where on its top edge each lane's address lies.
    std::vector<double> paintSectors(QPainter& painter, const QRectF& area) const;
    std::vector<double> paintBanks(QPainter& painter, const QRectF& area) const;
    void paintLanes(QPainter& painter, const QRectF& area) const;

    MemorySpace space_ = MemorySpace::Global;
    WarpAccess access_;
};

} // namespace speedlab
