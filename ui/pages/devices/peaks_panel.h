#pragma once

#include "execution/peaks.h"
#include "ui/pages/devices/batch.h"

#include <QWidget>

class QProgressBar;
class QPushButton;
class QVBoxLayout;

namespace speedlab {

/// A card for each chosen device, with its self-test and its measured peaks.
class PeaksPanel : public QWidget {
public:
    explicit PeaksPanel(Runner& runner);

    void setDevices(const std::vector<Device>& devices);
    void measure();
    void stop() { batch_.stop(); }
    void copy();

private:
    struct Findings {
        std::optional<Result> selfTest;
        std::optional<Peaks> peaks;
        /// Of a probe that was not ok.
        std::string trouble;
    };

    void start(Plan (*planFor)(const Device&));
    void noteResults();
    void showCards();
    const Findings& findingsOf(const Device& device);

    Batch batch_;
    QPushButton* test_;
    QPushButton* measure_;
    QProgressBar* progress_;
    QVBoxLayout* cards_;
    std::vector<Device> chosen_;
    /// Those of the batch, and whether it measures their peaks.
    std::vector<Device> probed_;
    bool measuring_ = false;
    /// By id and name, since an id may come to mean another device.
    std::map<std::pair<std::string, std::string>, Findings> findings_;
};

} // namespace speedlab
