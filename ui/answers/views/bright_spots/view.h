#pragma once

#include "ui/answers/answer_panel.h"
#include "ui/controllers/live_job.h"
#include "ui/controllers/live_work.h"

class QSlider;
class QSpinBox;

namespace speedlab {

/// The bright spots outlined on the picture, found anew by the device as the threshold or the window moves.
class SpotsView : public AnswerPanel {
public:
    SpotsView(Workbench& workbench, const Task& task, const Point& point);

private:
    void search();
    void showSpots(const Task& searched, const Point& found);

    /// The values at the slider's ends.
    std::pair<double, double> range_;
    double threshold_;
    PicturePane* pane_;
    QSlider* slider_;
    QLabel* reading_;
    QSpinBox* side_;
    LiveJob searching_;
    LiveWork drawing_;
};

} // namespace speedlab
