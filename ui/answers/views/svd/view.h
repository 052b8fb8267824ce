#pragma once

#include "ui/answers/answer_panel.h"
#include "ui/controllers/live_job.h"
#include "ui/controllers/live_work.h"

class QSlider;

namespace speedlab {

class CurveView;
class HeatScale;

/// The singular values, and the matrix rebuilt from its first k triplets by a product on the device.
class LowRankView : public AnswerPanel {
public:
    LowRankView(Workbench& workbench, const Task& task, const Point& point);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    std::size_t rank() const;
    void describe();
    void rebuild();
    void showProduct(const Plan& plan, const Point& product);

    Matrix values_;
    /// A point with U and V: the one given, or one run for them.
    std::optional<Point> factored_;
    CurveView* curve_;
    PicturePane* rebuilt_;
    HeatScale* scale_;
    QSlider* slider_;
    QLabel* storage_;
    LiveJob factoring_;
    LiveWork slicing_;
    LiveJob multiplying_;
    LiveWork drawing_;
};

} // namespace speedlab
