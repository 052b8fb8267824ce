#pragma once

#include "algorithms/convolve/mask.h"
#include "algorithms/rotate/rotation.h"
#include "ui/controllers/live_work.h"
#include "ui/pages/image/inspector.h"
#include "ui/widgets/picture_pane.h"

namespace speedlab {

/// The device's answer beside its source, beside the inspector, or beside what rotating forward would give.
/// Both images zoom and pan together, and keep the same spot of the source in the middle.
class BeforeAfter : public QWidget {
public:
    enum class Mode { Plain, Inspector, Holes };

    explicit BeforeAfter(Workbench& workbench);

    void setMode(Mode mode);
    void showSource(const Input& input);
    /// The task is one of `rotate` or `convolve`.
    void showAnswer(const Image& answer, const Task& task, bool isDraft);
    /// In place of the answer.
    void showTrouble(const QString& text);
    const Image& answer() const { return after_->view->picture(); }
    /// A factor of 0 fits the pictures.
    void zoomBy(double factor);

private:
    void follow(const PictureView* leader);
    void describe();
    void inspect();
    void mapForward();

    LiveWork mapping_;
    PicturePane* before_;
    PicturePane* forward_;
    PicturePane* after_;
    Inspector* inspector_;
    QBoxLayout* pictures_;
    QLabel* hint_;
    Mode mode_ = Mode::Plain;
    /// What made the answer: one of the two, while there is an answer.
    std::optional<Rotation> rotation_;
    std::optional<FilterMask> mask_;
};

} // namespace speedlab
