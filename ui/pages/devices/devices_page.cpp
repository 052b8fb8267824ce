#include "ui/pages/devices/devices_page.h"

#include "core/base/text.h"
#include "core/messages/remote_address.h"
#include "ui/pages/devices/device_tree.h"
#include "ui/pages/devices/peaks_panel.h"
#include "ui/pages/devices/profile_panel.h"
#include "ui/pages/devices/property_panel.h"
#include "ui/pages/devices/scorecard_panel.h"
#include "ui/widgets/elided_label.h"

#include <QInputDialog>
#include <QSplitter>
#include <QTabWidget>

namespace speedlab {
namespace {

/// Most machines lack the optional backends, and nothing is wrong with them.
bool isFault(const DriverProblem& problem) {
    return !backendNamed(problem.source).isOptional();
}

} // namespace

DevicesPage::DevicesPage(Workbench& workbench)
    : Page(workbench), tree_(new DeviceTree(workbench.runner().inventory())),
      rescan_(makeButton("Rescan", "rescan", [this] { rescan(); })), title_(new ElidedLabel("title")),
      problems_(makeColumn({})), tabs_(new QTabWidget), properties_(new PropertyPanel),
      peaks_(new PeaksPanel(workbench.runner())), scorecard_(new ScorecardPanel(workbench)),
      profile_(new ProfilePanel(workbench)) {
    title_->setObjectName("deviceTitle");
    title_->setText("Devices");
    tabs_->setObjectName("deviceViews");
    for (const auto& [panel, name] :
         std::initializer_list<std::pair<QWidget*, const char*>>{{properties_, "Properties"},
                                                                 {peaks_, "Self-test and peaks"},
                                                                 {scorecard_, "Scorecard"},
                                                                 {profile_, "Profile"}}) {
        panel->setContentsMargins(0, 10, 0, 0);
        tabs_->addTab(panel, name);
    }
    auto* right = new QWidget;
    right->setLayout(makeColumn({title_, tabs_}));
    auto* halves = new QSplitter;
    halves->setChildrenCollapsible(false);
    halves->setHandleWidth(16);
    halves->addWidget(makeLeftColumn());
    halves->addWidget(right);
    halves->setSizes({3000, 7000});
    setLayout(makeColumn({halves}));
    tabs_->setEnabled(false);
    rescan_->setEnabled(false);

    connect(&workbench.runner(), &Runner::discovered, this, &DevicesPage::showInventory);
    connect(tree_, &QTreeWidget::itemSelectionChanged, this, &DevicesPage::showSelection);
}

QWidget* DevicesPage::makeLeftColumn() {
    QVBoxLayout* scrolled = makeColumn({nullptr});
    scrolled->insertLayout(0, problems_);
    problemCard_ =
        makeCard(makeColumn({makeLabel("Drivers and backends", "section"), makeScrolling(scrolled)}));
    problemCard_->hide();
    rescan_->setToolTip("Ask the drivers again");
    QPushButton* compare =
        makeButton("Side by side", "compareDevices", [this] { tree_->selectAllDevices(); });
    compare->setToolTip("Select every device. Ctrl+click selects some.");
    auto* left = new QWidget;
    putBackstage(left);
    QVBoxLayout* column = makeColumn({tree_, problemCard_});
    left->setLayout(column);
    column->setStretch(0, 2);
    column->setStretch(1, 1);
    column->addLayout(makeRow({compare, rescan_}));
    column->addWidget(makeButton("Add remote device…", "addRemote", [this] { askForRemotes(); }));
    return left;
}

void DevicesPage::askForRemotes() {
    auto* dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Remote devices");
    dialog->setLabelText("HOST:PORT of a PoCL-Remote server, or several with commas between.\n"
                         "It has no passwords and no encryption: use it only on a network that you trust.\n"
                         "To drop a server, delete it here.");
    dialog->setTextValue(toQt(joined(remotes_)));
    connect(dialog, &QInputDialog::textValueSelected, this, [this](const QString& text) {
        workbench().attempt([&] {
            std::vector<std::string> named;
            for (const QString& word : text.trimmed().split(',', Qt::SkipEmptyParts)) {
                named.push_back(parseRemoteAddress(word.trimmed().toStdString()));
            }
            remotes_ = named;
            rescan();
        });
    });
    dialog->open();
}

void DevicesPage::rescan() {
    rescan_->setEnabled(false);
    rescan_->setText("Looking…");
    workbench().runner().discover(remotes_);
}

void DevicesPage::showInventory() {
    rescan_->setEnabled(true);
    rescan_->setText("Rescan");
    tabs_->setEnabled(true);
    tree_->refill();
    while (problems_->count() > 0) {
        delete problems_->itemAt(0)->widget();
    }
    std::vector<DriverProblem> problems = workbench().runner().inventory().problems;
    std::ranges::stable_partition(problems, isFault);
    for (const DriverProblem& problem : problems) {
        // A long path may break after a slash.
        const QString text = toQt(problem.source + ": " + problem.message).replace('/', "/\u200b");
        QLabel* label =
            isFault(problem) ? makeParagraph("⚠ " + text, "warning") : makeParagraph(text, "muted");
        label->setObjectName("problem");
        problems_->addWidget(label);
    }
    problemCard_->setVisible(!problems.empty());
}

void DevicesPage::showSelection() {
    const std::vector<PropertySheet> sheets = tree_->selectedSheets();
    title_->setText(sheets.empty()       ? "Choose a device"
                    : sheets.size() == 1 ? toQt(sheets.front().properties.front().text)
                                         : QString("Side by side"));
    properties_->setSheets(sheets);
    peaks_->setDevices(tree_->selectedDevices());
    profile_->setDevices(tree_->selectedDevices());
}

void DevicesPage::run() {
    if (tabs_->currentWidget() == scorecard_) {
        scorecard_->start();
    } else if (tabs_->currentWidget() == profile_) {
        profile_->start();
    } else {
        tabs_->setCurrentWidget(peaks_);
        peaks_->measure();
    }
}

void DevicesPage::stop() {
    peaks_->stop();
    scorecard_->stop();
    profile_->stop();
}

void DevicesPage::save() {
    if (tabs_->currentWidget() == profile_) {
        profile_->save();
    }
}

void DevicesPage::copy() {
    if (tabs_->currentWidget() == scorecard_) {
        scorecard_->copy();
    } else if (tabs_->currentWidget() == profile_) {
        profile_->copy();
    } else if (tabs_->currentWidget() == peaks_) {
        peaks_->copy();
    } else {
        properties_->copy();
    }
}

} // namespace speedlab
