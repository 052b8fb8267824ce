#pragma once

#include "ui/controllers/live_job.h"
#include "ui/pages/common/page.h"

#include <QTimer>

class QTabBar;

namespace speedlab {

class BeforeAfter;
class FrameTimes;
class RaceView;
class ImageControls;

/// An image that the chosen device rotates or convolves live.
class ImagePage : public Page {
    Q_OBJECT

public:
    explicit ImagePage(Workbench& workbench);

    void openInputs(const std::vector<Input>& inputs) override;
    void run() override;
    void stop() override;
    void save() override;
    void copy() override;
    void paste() override;
    QString caption() const override;

signals:
    /// An answer has come from the device, and is on show. `slid` is its angle or radius; 0 for a typed mask.
    void frameShown(double slid, bool fullyChecked);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeTopRow();
    void open();
    void adopt(const std::string& name, const std::function<Image()>& make, bool replaces);
    void showTab(int tab);
    void showOperation();
    bool isRacing() const;
    Setup setup() const;
    /// Empty while there is no picture or no device.
    std::optional<Plan> planOf(Timing timing);
    void compute(Timing timing);
    void showFrame(const Plan& plan, const Point& point);
    void saveTo(const QString& path, const Plan& plan);

    QTabBar* tabs_;
    ImageControls* controls_;
    BeforeAfter* pictures_;
    RaceView* race_;
    FrameTimes* times_;
    std::optional<Input> source_;
    LiveJob job_;
    /// Brings the full check once the user's hand has come to rest.
    QTimer rest_;
    /// Something changed while the page was not computing.
    bool stale_ = false;
};

} // namespace speedlab
