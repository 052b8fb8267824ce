#pragma once

#include "ui/controllers/live_work.h"
#include "ui/pages/image/inspector.h"
#include "ui/widgets/picture_pane.h"

namespace speedlab {

/// The turned picture beside its source, beside the inspector, or beside what mapping forward would give.
/// Both pictures zoom and pan together, and keep the same spot of the source in the middle.
class BeforeAfter : public QWidget {
public:
    enum class Mode { Plain, Inspector, Holes };

    explicit BeforeAfter(Workbench& workbench);

    void setMode(Mode mode);
    void showSource(const Input& input);
    void showTurned(const Image& turned, const Rotation& rotation, bool isDraft);
    /// In place of the turned picture.
    void showTrouble(const QString& text);
    const Image& turned() const { return after_->view->picture(); }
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
    /// Of the turned picture, while there is one.
    std::optional<Rotation> rotation_;
};

} // namespace speedlab
