#include "ui/pages/compare/sweep_field.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/series_picker.h"

#include <QLineEdit>

#include <algorithm>

namespace speedlab {

SweepField::SweepField() : names_(makeChoice("sweep", 6)), values_(new QLineEdit) {
    names_->setAccessibleName("Along the axis");
    names_->setToolTip("Put a parameter of the algorithm or of a ticked variant along the axis, at one size");
    values_->setObjectName("sweepValues");
    values_->setAccessibleName("Values to sweep");
    QVBoxLayout* column = makeColumn({names_, values_});
    column->setSpacing(6);
    setLayout(column);
    setFocusProxy(names_);
    connect(names_, &QComboBox::activated, this, [this] {
        wanted_ = toQt(name());
        values_->clear();
        showChoice();
        emit changed();
    });
    offer({});
}

void SweepField::offer(const std::vector<Parameter>& parameters) {
    offered_.clear();
    names_->clear();
    names_->addItem("no parameter", QString());
    for (const Parameter& parameter : parameters) {
        if (std::ranges::count(offered_, parameter.name, &Parameter::name) == 0) {
            offered_.push_back(parameter);
            names_->addItem(toQt(parameter.name), toQt(parameter.name));
        }
    }
    names_->setCurrentIndex(std::max(names_->findData(wanted_), 0));
    showChoice();
}

void SweepField::showChoice() {
    const auto chosen = std::ranges::find(offered_, name(), &Parameter::name);
    values_->setVisible(chosen != offered_.end());
    if (chosen != offered_.end()) {
        values_->setPlaceholderText(chosen->choices.empty() ? "values, with commas"
                                                            : toQt(joined(chosen->choices, ",")));
        values_->setToolTip(
            plainTip(toQt(capitalised(chosen->summary) +
                          ".\nJoin the values with commas; 4..64 doubles from one to the other.")));
    }
}

std::string SweepField::name() const {
    return names_->currentData().toString().toStdString();
}

std::string SweepField::text() const {
    const auto chosen = std::ranges::find(offered_, name(), &Parameter::name);
    if (chosen == offered_.end()) {
        return {};
    }
    const std::string typed = values_->text().remove(' ').toStdString();
    if (typed.empty() && chosen->choices.empty()) {
        throw InputError("Type the values of {} to sweep, joined by commas.", chosen->name);
    }
    return chosen->name + "=" + (typed.empty() ? joined(chosen->choices, ",") : typed);
}

void SweepField::setText(const std::string& text) {
    wanted_ = toQt(text).section('=', 0, 0);
    values_->setText(toQt(text).section('=', 1));
    names_->setCurrentIndex(std::max(names_->findData(wanted_), 0));
    showChoice();
    emit changed();
}

} // namespace speedlab

#include "moc_sweep_field.cpp"
