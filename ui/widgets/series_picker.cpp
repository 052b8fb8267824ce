#include "ui/widgets/series_picker.h"

#include "problem/catalogue.h"
#include "ui/widgets/controls.h"

#include <QAbstractItemView>
#include <QStylePainter>

namespace speedlab {
namespace {

class Choice : public QComboBox {
public:
    void showPopup() override {
        view()->setMinimumWidth(view()->sizeHintForColumn(0) + 24);
        QComboBox::showPopup();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QStylePainter painter(this);
        QStyleOptionComboBox option;
        initStyleOption(&option);
        const QRect field =
            style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this);
        option.currentText = fontMetrics().elidedText(option.currentText, Qt::ElideRight, field.width());
        painter.drawComplexControl(QStyle::CC_ComboBox, option);
        painter.drawControl(QStyle::CE_ComboBoxLabel, option);
    }
};

} // namespace

QComboBox* makeChoice(const char* name, int leastLetters) {
    auto* box = new Choice;
    box->setObjectName(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(leastLetters);
    return box;
}

void offerProblem(QComboBox& box, const std::string& target) {
    const QString title = toQt(algorithmNamed(target).title);
    if (const int known = box.findData(toQt(target)); known >= 0) {
        box.setItemText(known, title);
    } else {
        box.addItem(title, toQt(target));
    }
}

QWidget* makeField(const QString& title, QWidget* field) {
    field->setAccessibleName(title);
    auto* whole = new QWidget;
    whole->setLayout(makeColumn({makeLabel(title, "section"), field}));
    whole->layout()->setSpacing(2);
    return whole;
}

SeriesPicker::SeriesPicker(Runner& runner, Filter filter)
    : inventory_(runner.inventory()), filter_(std::move(filter)), device_(makeChoice("device", 10)),
      variant_(makeChoice("variant", 7)) {
    QHBoxLayout* row = makeRow({makeField("Device", device_), makeField("Variant", variant_)});
    row->setStretch(0, 1);
    setLayout(row);
    connect(&runner, &Runner::discovered, this, &SeriesPicker::listDevices);
    connect(device_, &QComboBox::currentIndexChanged, this, &SeriesPicker::listVariants);
    connect(variant_, &QComboBox::currentIndexChanged, this, [this] {
        preferred_ = variant_->currentText();
        emit changed();
    });
}

void SeriesPicker::setAlgorithm(const std::string& algorithm) {
    algorithm_ = algorithm;
    listDevices();
}

void SeriesPicker::prefer(const std::string& variant) {
    preferred_ = toQt(variant);
    variant_->setCurrentText(preferred_);
}

const VariantInfo* SeriesPicker::variant() const {
    return variants_.empty() ? nullptr : &variants_[variant_->currentIndex()];
}

std::vector<VariantInfo> SeriesPicker::offeredOn(const Device& device) const {
    const Algorithm* algorithm = findAlgorithm(algorithm_);
    std::vector<VariantInfo> offered = algorithm != nullptr
                                           ? variantsOf(*algorithm, inventory_, device.backend)
                                           : std::vector<VariantInfo>{};
    std::erase_if(offered, [this](const VariantInfo& variant) {
        return !variant.unavailable.empty() || (filter_ && !filter_(variant));
    });
    return offered;
}

void SeriesPicker::listDevices() {
    const QSignalBlocker quiet(device_);
    const Device* best = inventory_.bestKernelDevice();
    const QString chosen = toQt(device());
    device_->clear();
    for (const Device& device : inListOrder(inventory_.devices)) {
        if (!offeredOn(device).empty()) {
            device_->addItem(toQt(device.label), toQt(device.id));
            device_->setItemData(device_->count() - 1, plainTip(toQt(device.id + "\n" + device.driver)),
                                 Qt::ToolTipRole);
        }
    }
    const int kept = device_->findData(chosen);
    device_->setCurrentIndex(
        kept >= 0 ? kept : std::max(device_->findData(best != nullptr ? toQt(best->id) : ""), 0));
    listVariants();
}

void SeriesPicker::listVariants() {
    const QSignalBlocker quiet(variant_);
    const Device* chosen = inventory_.findDevice(device());
    variants_ = chosen != nullptr ? offeredOn(*chosen) : std::vector<VariantInfo>{};
    variant_->clear();
    for (const VariantInfo& variant : variants_) {
        variant_->addItem(toQt(variant.name));
        variant_->setItemData(variant_->count() - 1, plainTip(toQt(variant.summary)), Qt::ToolTipRole);
    }
    for (const QString& name : {QString("openmp"), preferred_}) {
        variant_->setCurrentText(name);
    }
    emit changed();
}

} // namespace speedlab

#include "moc_series_picker.cpp"
