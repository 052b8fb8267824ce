#pragma once

#include "execution/runner.h"

#include <QWidget>

#include <set>

class QCheckBox;
class QVBoxLayout;

namespace speedlab {

/// A tick box for each variant of each device. The ticks outlast a change of algorithm.
class SeriesList : public QWidget {
    Q_OBJECT

public:
    explicit SeriesList(const Runner& runner);

    void setAlgorithm(const std::string& algorithm);
    /// As DEVICE/VARIANT, in the order of the inventory. Splits are written opencl:0.0+opencl:1.0.
    std::vector<std::string> chosen() const;
    void choose(const std::vector<std::string>& series);
    /// Those of the ticked variants.
    std::vector<Parameter> parameters() const;

signals:
    void changed();

private:
    void rebuild();
    void addHardware(const HardwareGroup& group);
    void addDevice(const std::string& id, const QString& title, const std::vector<VariantInfo>& variants,
                   bool canBeDivided = false);
    QCheckBox* makeBox(const std::string& series, const QString& text, const VariantInfo& variant);
    void tickDefaults();
    void askForSplit();
    std::vector<Device> openClDevices() const;

    const Inventory& inventory_;
    std::string algorithm_;
    std::set<std::string> ticked_;
    std::set<std::string> splits_;
    /// What can be ticked, by series.
    std::vector<std::pair<std::string, VariantInfo>> offered_;
    QWidget* content_ = nullptr;
    QVBoxLayout* column_ = nullptr;
};

} // namespace speedlab
