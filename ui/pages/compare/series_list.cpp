#include "ui/pages/compare/series_list.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "planning/device_choice.h"
#include "problem/catalogue.h"
#include "ui/widgets/elided_label.h"

#include <QCheckBox>

#include <algorithm>

namespace speedlab {
namespace {

bool isUsual(const VariantInfo& variant) {
    const Role role = variant.role();
    return role == Role::Serial || (variant.isEditable() && (role == Role::Naive || role == Role::Tuned));
}

} // namespace

SeriesList::SeriesList(const Runner& runner) : inventory_(runner.inventory()) {
    setLayout(makeColumn({}));
    connect(&runner, &Runner::discovered, this, &SeriesList::rebuild);
}

void SeriesList::setAlgorithm(const std::string& algorithm) {
    algorithm_ = algorithm;
    rebuild();
}

void SeriesList::choose(const std::vector<std::string>& series) {
    ticked_ = {series.begin(), series.end()};
    for (const std::string& id : series) {
        if (id.find('+') != std::string::npos) {
            splits_.insert(split(id, '/').front());
        }
    }
    rebuild();
}

std::vector<std::string> SeriesList::chosen() const {
    std::vector<std::string> series;
    for (const auto& [id, variant] : offered_) {
        if (ticked_.contains(id)) {
            series.push_back(id);
        }
    }
    return series;
}

std::vector<Parameter> SeriesList::parameters() const {
    std::vector<Parameter> parameters;
    for (const auto& [id, variant] : offered_) {
        if (ticked_.contains(id)) {
            std::ranges::copy(variant.parameters, std::back_inserter(parameters));
        }
    }
    return parameters;
}

std::vector<Device> SeriesList::openClDevices() const {
    std::vector<Device> devices = inventory_.devices;
    std::erase_if(devices, [](const Device& device) { return !device.runsKernels(); });
    return devices;
}

void SeriesList::rebuild() {
    delete content_;
    offered_.clear();
    content_ = new QWidget;
    column_ = makeColumn({});
    column_->setSpacing(4);
    content_->setLayout(column_);
    if (inventory_.devices.empty()) {
        column_->addWidget(makeLabel("Looking for devices…", "muted"));
    }
    for (const HardwareGroup& group : groupedByHardware(inventory_.devices)) {
        addHardware(group);
    }
    // The host runs first, wherever it is listed: it is the usual baseline.
    sortBy(offered_, [this](const auto& offer) {
        return std::ranges::find_if(inventory_.devices, [&offer](const Device& device) {
            return offer.first.starts_with(device.id + "/") || offer.first.starts_with(device.id + ":");
        });
    });
    std::vector<VariantInfo> splittable = inventory_.variantsOf(algorithm_);
    std::erase_if(splittable,
                  [](const VariantInfo& variant) { return !isUsual(variant) || !variant.isSplittable; });
    for (const std::string& id : splits_) {
        if (std::ranges::all_of(split(id, '+'), [this](const std::string& part) {
                return inventory_.findDevice(part) != nullptr;
            })) {
            QStringList members;
            for (const std::string& part : split(id, '+')) {
                members << toQt(inventory_.findDevice(part)->label);
            }
            addDevice(id, "Split: " + members.join(" + "), splittable);
        }
    }
    if (openClDevices().size() > 1 && !splittable.empty()) {
        column_->addLayout(
            makeRow({makeButton(
                         "Split the work between devices…", "addSplit", [this] { askForSplit(); }, "quiet"),
                     nullptr}));
    } else if (openClDevices().empty() && !inventory_.devices.empty()) {
        column_->addWidget(
            makeParagraph("No OpenCL device was found. The Devices page says what to install.", "warning"));
    }
    layout()->addWidget(content_);
    if (chosen().empty()) {
        tickDefaults();
    }
    emit changed();
}

void SeriesList::tickDefaults() {
    for (const auto& [id, variant] : offered_) {
        if ((isUsual(variant) || algorithmNamed(algorithm_).definition) &&
            inventory_.findDevice(split(id, '/').front()) != nullptr) {
            content_->findChild<QCheckBox*>(toQt(id))->setChecked(true);
        }
    }
}

void SeriesList::addHardware(const HardwareGroup& group) {
    ElidedLabel* heading = nullptr;
    for (const Device& device : group.devices) {
        const std::vector<VariantInfo> variants =
            variantsOf(algorithmNamed(algorithm_), inventory_, device.backend);
        if (heading == nullptr && !variants.empty()) {
            heading = new ElidedLabel("section");
            heading->setText(toQt(group.name));
            column_->addWidget(heading);
        }
        addDevice(device.id, toQt(labelWithinGroup(device)), variants, partitionSizesOf(device).size() > 1);
    }
}

void SeriesList::addDevice(const std::string& id, const QString& title,
                           const std::vector<VariantInfo>& variants, bool canBeDivided) {
    constexpr int across = 3;
    if (variants.empty()) {
        return;
    }
    auto* heading = new ElidedLabel;
    heading->setText(title);
    auto* grid = new QGridLayout;
    grid->setContentsMargins(0, 0, 0, 6);
    grid->setSpacing(4);
    for (int column = 0; column < across; ++column) {
        grid->setColumnStretch(column, 1);
    }
    for (const VariantInfo& variant : variants) {
        grid->addWidget(makeBox(id + "/" + variant.name, toQt(variant.name), variant), grid->count() / across,
                        grid->count() % across);
    }
    if (const auto tuned = std::ranges::find(variants, Role::Tuned, &VariantInfo::role);
        canBeDivided && tuned != variants.end()) {
        QCheckBox* box = makeBox(id + ":all/tuned", "tuned on 1, 2, 4… compute units", *tuned);
        box->setToolTip("With a single size, this is drawn as a curve against the compute units");
        grid->addWidget(box, grid->rowCount(), 0, 1, across);
    }
    column_->addWidget(heading);
    column_->addLayout(grid);
}

QCheckBox* SeriesList::makeBox(const std::string& series, const QString& text, const VariantInfo& variant) {
    auto* box = new QCheckBox(text);
    box->setObjectName(toQt(series));
    box->setAccessibleName(toQt(series));
    box->setToolTip(plainTip(toQt(variant.unavailable.empty() ? variant.summary : variant.unavailable)));
    box->setEnabled(variant.unavailable.empty());
    if (variant.unavailable.empty()) {
        box->setChecked(ticked_.contains(series));
        offered_.emplace_back(series, variant);
    }
    connect(box, &QCheckBox::toggled, this, [this, series](bool ticked) {
        ticked_.erase(series);
        if (ticked) {
            ticked_.insert(series);
        }
        emit changed();
    });
    return box;
}

void SeriesList::askForSplit() {
    QVBoxLayout* column =
        makeColumn({makeLabel("These devices split each job, as one series. Tick two or more.")});
    std::vector<QCheckBox*> boxes;
    for (const Device& device : openClDevices()) {
        QCheckBox* box = boxes.emplace_back(new QCheckBox(plainCaption(toQt(device.label))));
        box->setObjectName(toQt(device.id));
        box->setChecked(boxes.size() <= 2);
        column->addWidget(box);
    }
    openDialog(this, "Split the work", column, [this, boxes] {
        std::vector<std::string> ids;
        for (const QCheckBox* box : boxes) {
            if (box->isChecked()) {
                ids.push_back(box->objectName().toStdString());
            }
        }
        if (ids.size() > 1) {
            splits_.insert(joined(ids, "+"));
            ticked_.insert(joined(ids, "+") + "/tuned");
            rebuild();
        }
    });
}

} // namespace speedlab

#include "moc_series_list.cpp"
