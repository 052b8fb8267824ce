#pragma once

#include "ui/controllers/workbench.h"
#include "ui/pages/devices/batch.h"

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;
class QStackedWidget;
class QTabBar;

namespace speedlab {

class ChartView;
class ExportBar;
class TextTableView;

/// Measures the chosen devices' profiles, and shows the latest of each: a table, and a tab for each chart.
class ProfilePanel : public QWidget {
public:
    explicit ProfilePanel(Workbench& workbench);

    void setDevices(const std::vector<Device>& devices);
    void start();
    void stop() { batch_.stop(); }
    void save();
    void copy();

private:
    /// Its id and name, since an id may come to mean another device.
    using DeviceKey = std::pair<std::string, std::string>;

    void noteResults();
    void showProfiles();
    void showStatus();
    std::vector<Result> shownRows() const;

    Workbench& workbench_;
    Batch batch_;
    QPushButton* start_;
    QProgressBar* progress_;
    QLabel* status_;
    QTabBar* tabs_;
    QStackedWidget* views_;
    TextTableView* table_;
    ChartView* chart_;
    ExportBar* exports_;
    std::vector<Device> chosen_;
    /// Those of the batch.
    std::vector<Device> probed_;
    std::map<DeviceKey, std::vector<Result>> profiles_;
};

} // namespace speedlab
