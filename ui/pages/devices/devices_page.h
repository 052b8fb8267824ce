#pragma once

#include "ui/pages/common/page.h"

class QLabel;
class QPushButton;
class QTabWidget;
class QVBoxLayout;
namespace speedlab {

class DeviceTree;
class PeaksPanel;
class ProfilePanel;
class PropertyPanel;
class ScorecardPanel;

/// What this machine has, what is wrong with its drivers, and how fast its devices are.
class DevicesPage : public Page {
public:
    explicit DevicesPage(Workbench& workbench);

    void run() override;
    void stop() override;
    void save() override;
    void copy() override;

private:
    QWidget* makeLeftColumn();
    void askForRemotes();
    void rescan();
    void showInventory();
    void showSelection();

    DeviceTree* tree_;
    QPushButton* rescan_;
    QLabel* title_;
    QVBoxLayout* problems_;
    QWidget* problemCard_ = nullptr;
    QTabWidget* tabs_;
    PropertyPanel* properties_;
    PeaksPanel* peaks_;
    ScorecardPanel* scorecard_;
    ProfilePanel* profile_;
    /// HOST:PORT. They are not remembered, so that no start of the program contacts another machine.
    std::vector<std::string> remotes_;
};

} // namespace speedlab
