#pragma once

#include "ui/controllers/workbench.h"
#include "ui/pages/image/race.h"
#include "ui/widgets/picture_pane.h"

class QMenu;
class QProgressBar;

namespace speedlab {

/// The lanes of a Race side by side, and the choice of who takes part.
class RaceView : public QWidget {
public:
    /// `setup` tells the image and what to do to it.
    RaceView(Workbench& workbench, std::function<Setup()> setup);

    void start();
    void stop() { race_.stop(); }
    /// Ends the race, and puts every lane back at the start.
    void lineUp();
    /// Offers the variants of the set-up's algorithm, and lines up.
    void listEntrants();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    struct Track {
        PicturePane* pane;
        QProgressBar* progress;
        QLabel* standing;
    };

    void showFrame(std::size_t lane, const Image& answer);
    QList<QAction*> entrants() const;
    void showStandings();

    Workbench& workbench_;
    std::function<Setup()> setup_;
    Race race_;
    QMenu* menu_;
    QPushButton* start_;
    QGridLayout* grid_;
    std::vector<Track> tracks_;
};

} // namespace speedlab
