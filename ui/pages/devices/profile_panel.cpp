#include "ui/pages/devices/profile_panel.h"

#include "core/base/text.h"
#include "execution/profiles.h"
#include "report/charts/chart_of_profile.h"
#include "report/profile_tables.h"
#include "ui/pages/common/export_bar.h"
#include "ui/pages/devices/table_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text_table_view.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QProgressBar>
#include <QStackedWidget>
#include <QTabBar>

namespace speedlab {

ProfilePanel::ProfilePanel(Workbench& workbench)
    : workbench_(workbench), batch_(workbench.runner()),
      start_(makeButton(
          "Measure the profile", "measureProfile", [this] { batch_.isRunning() ? stop() : start(); },
          "primary")),
      progress_(new QProgressBar), status_(makeParagraph({}, "muted")), tabs_(new QTabBar),
      views_(new QStackedWidget), table_(new TextTableView), chart_(new ChartView),
      exports_(new ExportBar(workbench, *chart_, [this] { return workbench_.withOrigin(shownRows()); })) {
    status_->setObjectName("profileStatus");
    table_->setObjectName("profileTable");
    tabs_->setObjectName("profileViews");
    tabs_->setExpanding(false);
    tabs_->setDrawBase(false);
    tabs_->addTab("Summary");
    for (const std::string& name : profileCharts.names()) {
        tabs_->addTab(toQt(capitalised(name.substr(0, 1)) + name.substr(1)));
    }
    views_->addWidget(table_);
    views_->addWidget(chart_);
    exports_->report = [this] {
        const std::vector<Result> rows = shownRows();
        return ExportBar::Report{"Profile", profileSections(rows, {}), {profileTable(rows)}};
    };
    QVBoxLayout* column = makeColumn({tabs_, views_, status_});
    column->insertLayout(0, makeRow({start_, progress_, nullptr, exports_}));
    column->setStretchFactor(views_, 1);
    setLayout(column);
    connect(tabs_, &QTabBar::currentChanged, this, [this] {
        chart_->setResults({});
        showProfiles();
    });
    connect(&batch_, &Batch::changed, this, &ProfilePanel::noteResults);
    showProfiles();
}

void ProfilePanel::setDevices(const std::vector<Device>& devices) {
    chosen_ = devices;
    std::erase_if(chosen_, std::not_fn(&Device::hasProbes));
    for (const Device& device : chosen_) {
        if (std::vector<Result>& rows = profiles_[{device.id, device.name}]; rows.empty()) {
            rows = rememberedProfile(device);
        }
    }
    showProfiles();
}

void ProfilePanel::start() {
    if (batch_.isRunning() || chosen_.empty()) {
        return;
    }
    probed_ = chosen_;
    std::vector<Plan> plans;
    std::ranges::transform(probed_, std::back_inserter(plans), profilePlan);
    batch_.start(plans);
}

void ProfilePanel::noteResults() {
    std::vector<Result> results = batch_.results();
    if (!batch_.isRunning() && !results.empty()) {
        markLevels(results);
        QStringList labels;
        for (const Device& device : probed_) {
            keepProfile(device, results);
            labels << toQt(device.label);
        }
        workbench_.record((results.size() < batch_.pointCount() ? "Stopped profile of " : "Profile of ") +
                              labels.join(", "),
                          results);
    }
    for (const DeviceProfile& profile : profilesOf(results)) {
        profiles_[{profile.rows.front().device, profile.rows.front().deviceName}] = profile.rows;
    }
    showProfiles();
}

std::vector<Result> ProfilePanel::shownRows() const {
    std::vector<Result> rows;
    for (const Device& device : chosen_) {
        std::ranges::copy(profiles_.at({device.id, device.name}), std::back_inserter(rows));
    }
    return rows;
}

void ProfilePanel::showStatus() {
    QStringList lines;
    for (const Device& device : batch_.isRunning() ? std::vector<Device>() : chosen_) {
        const std::size_t done = profiles_.at({device.id, device.name}).size();
        if (const std::size_t all = profilePlan(device).pointCount(); done > 0 && done < all) {
            lines << QString("%1: stopped after %2 of %3 points.").arg(toQt(device.label)).arg(done).arg(all);
        }
    }
    setRole(status_, lines.empty() ? "muted" : "warning");
    if (chosen_.empty()) {
        lines << "Choose the host or an OpenCL device on the left.";
    } else if (shownRows().empty()) {
        lines << "Small checked kernels measure the caches, latency, stride, transfers and arithmetic, in "
                 "about a "
                 "minute for each device.";
    } else if (tabs_->currentIndex() == 0) {
        for (const std::string& gap : profileGapsOf(shownRows())) {
            lines << toQt(gap);
        }
    }
    status_->setText(lines.join('\n'));
    status_->setVisible(!lines.empty());
}

void ProfilePanel::showProfiles() {
    start_->setEnabled(batch_.isRunning() || !chosen_.empty());
    start_->setText(batch_.isRunning() ? "Stop" : "Measure the profile");
    progress_->setVisible(batch_.isRunning());
    progress_->setRange(0, static_cast<int>(batch_.pointCount()));
    progress_->setValue(static_cast<int>(batch_.results().size()));
    showStatus();

    const std::vector<Result> rows = shownRows();
    const auto tab = static_cast<std::size_t>(tabs_->currentIndex());
    views_->setCurrentIndex(tab == 0 ? 0 : 1);
    exports_->setFrontView(tab == 0 ? table_ : nullptr, "Summary");
    table_->setTable(rows.empty() ? TextTable() : profileTable(rows));
    const std::vector<Result> drawn = rowsToDraw(profileCharts.rows.at(tab == 0 ? 0 : tab - 1).first, rows);
    if (drawn.empty()) {
        chart_->setPlaceholder(batch_.isRunning() ? "This is still to be measured."
                                                  : "This has not been measured.");
    }
    chart_->setResults(drawn);
}

void ProfilePanel::save() {
    exports_->save("png");
}

void ProfilePanel::copy() {
    if (tabs_->currentIndex() != 0) {
        exports_->copyChart();
        return;
    }
    QGuiApplication::clipboard()->setText(toQt(tabSeparatedText(profileTable(shownRows()))));
}

} // namespace speedlab
