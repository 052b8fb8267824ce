#pragma once

#include "execution/runner.h"

#include <QComboBox>

namespace speedlab {

/// A box that is as wide as its place allows, however long its entries, with a list wide enough for them.
QComboBox* makeChoice(const char* name, int leastLetters);
/// Adds the problem to a box whose entries have targets as their data, or renews its entry.
void offerProblem(QComboBox& box, const std::string& target);
/// The field under a small title.
QWidget* makeField(const QString& title, QWidget* field);

/// Two boxes that choose a device and one of its variants. They follow the Runner's inventory.
class SeriesPicker : public QWidget {
    Q_OBJECT

public:
    /// Which variants to offer. A device that has none of them is left out.
    using Filter = std::function<bool(const VariantInfo&)>;

    SeriesPicker(Runner& runner, Filter filter);

    void setAlgorithm(const std::string& algorithm);
    /// Chooses this variant if the device has it, also once the devices are known.
    void prefer(const std::string& variant);

    std::string device() const { return device_->currentData().toString().toStdString(); }
    /// Those on offer for the device, from the plainest on.
    const std::vector<VariantInfo>& variants() const { return variants_; }
    /// Null while there is nothing to choose.
    const VariantInfo* variant() const;
    /// DEVICE/VARIANT, if there is a variant.
    std::string series() const { return device() + "/" + variant()->name; }

signals:
    void changed();

private:
    std::vector<VariantInfo> offeredOn(const Device& device) const;
    void listDevices();
    void listVariants();

    const Inventory& inventory_;
    Filter filter_;
    std::string algorithm_;
    QString preferred_ = "tuned";
    QComboBox* device_;
    QComboBox* variant_;
    std::vector<VariantInfo> variants_;
};

} // namespace speedlab
