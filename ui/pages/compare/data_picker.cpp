#include "ui/pages/compare/data_picker.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "planning/parameter_sweep.h"
#include "ui/controllers/file_paths.h"
#include "ui/widgets/elided_label.h"

#include <QButtonGroup>
#include <QLineEdit>
#include <fmt/format.h>

#include <algorithm>

namespace speedlab {

DataPicker::DataPicker(Workbench& workbench)
    : workbench_(workbench), generated_(makeButton("Generated", "generated", [this] { rebuild(); })),
      fromFiles_(makeButton("From files", "fromFiles", [this] { rebuild(); })), sizes_(new QLineEdit),
      sizesRow_(new QWidget) {
    auto* either = new QButtonGroup(this);
    for (QPushButton* button : {generated_, fromFiles_}) {
        button->setCheckable(true);
        either->addButton(button);
    }
    generated_->setChecked(true);
    sizes_->setObjectName("sizes");
    QLabel* title = makeLabel("Si&zes");
    title->setBuddy(sizes_);
    sizesRow_->setLayout(makeRow({title, sizes_}));
    QVBoxLayout* column = makeColumn({sizesRow_});
    column->insertLayout(0, makeRow({generated_, fromFiles_}));
    column->setSpacing(6);
    setLayout(column);
}

void DataPicker::setAlgorithm(const Algorithm& algorithm) {
    algorithm_ = &algorithm;
    sizes_->clear();
    sizes_->setToolTip(plainTip(
        toQt(fmt::format("{}, as {}.\nJoin several with commas; 64..1024 doubles from one to the other.",
                         algorithm.sizeTitle, joined(algorithm.sizeForms, " or ")))));
    generated_->setVisible(!algorithm.inputs.empty());
    fromFiles_->setVisible(!algorithm.inputs.empty());
    generated_->setChecked(generated_->isChecked() || algorithm.inputs.empty());
    std::erase_if(files_, [](const auto& operand) { return operand.first > 0; });
    rebuild();
}

void DataPicker::setSetup(const Setup& setup) {
    sizes_->setText(toQt(setup.sizes));
    files_.clear();
    if (!setup.each.empty()) {
        files_[0] = setup.each;
    }
    for (const Input& input : setup.inputs) {
        const std::size_t operand = files_.size();
        files_[operand] = {input};
    }
    (files_.empty() ? generated_ : fromFiles_)->setChecked(true);
    rebuild();
}

void DataPicker::setFiles(const std::vector<Input>& files) {
    files_[0] = files;
    fromFiles_->setChecked(true);
    rebuild();
}

bool DataPicker::usesFiles() const {
    return fromFiles_->isChecked();
}

std::size_t DataPicker::fileCount() const {
    const auto given = std::ranges::count_if(
        files_, [](const auto& operand) { return operand.first > 0 && !operand.second.empty(); });
    return usesFiles() ? 1 + static_cast<std::size_t>(given) : 0;
}

void DataPicker::setSweeping(bool sweeping) {
    sizes_->setPlaceholderText(toQt(sweeping ? sizeToSweepAt(*algorithm_) : algorithm_->defaultSizes));
}

void DataPicker::rebuild() {
    if (operands_ != nullptr) {
        // One of its own buttons may have brought us here.
        operands_->setParent(nullptr);
        operands_->deleteLater();
    }
    QVBoxLayout* column = makeColumn({});
    column->setSpacing(2);
    for (std::size_t operand = 0; operand < algorithm_->inputs.size(); ++operand) {
        column->addLayout(makeOperand(operand));
    }
    operands_ = new QWidget;
    operands_->setLayout(column);
    layout()->addWidget(operands_);
    operands_->setVisible(usesFiles());
    sizesRow_->setVisible(!usesFiles());
    emit changed();
}

QLayout* DataPicker::makeOperand(std::size_t operand) {
    std::vector<std::string> names;
    for (const Input& file : files_[operand]) {
        names.push_back(file.name + " (" + shapeText(file.data) + ")");
    }
    auto* text = new ElidedLabel(names.empty() ? "muted" : "");
    text->setObjectName(QString("operand%1").arg(operand));
    const std::string absent = operand == 0 ? "open or drop files" : "optional";
    text->setText(toQt(algorithm_->inputs[operand] + ": " +
                       (names.size() > 1 ? fmt::format("{} files: ", names.size()) : "") +
                       (names.empty() ? absent : joined(names))));
    QPushButton* button = names.empty() ? makeButton(
                                              "Open…", "", [this, operand] { askForFiles(operand); }, "quiet")
                                        : makeButton(
                                              "Clear", "",
                                              [this, operand] {
                                                  files_.erase(operand);
                                                  rebuild();
                                              },
                                              "quiet");
    button->setObjectName(QString("operand%1Button").arg(operand));
    QHBoxLayout* row = makeRow({text, button});
    row->setStretch(0, 1);
    return row;
}

void DataPicker::askForFiles(std::size_t operand) {
    const QStringList paths = workbench_.chooseFiles(
        {operand == 0 ? FileRequest::Purpose::OpenMany : FileRequest::Purpose::OpenOne,
         "Open " + toQt(algorithm_->inputs[operand]),
         "Matrices and images (" + matrixPatterns + ' ' + picturePatterns + ");;All files (*)"});
    workbench_.loadInputs(paths, this, [this, operand](const std::vector<Input>& files) {
        files_[operand] = files;
        rebuild();
    });
}

void DataPicker::fill(Setup& setup) const {
    if (!usesFiles()) {
        setup.sizes = sizes_->text().remove(' ').toStdString();
        return;
    }
    std::size_t wanted = 0;
    for (const auto& [operand, files] : files_) {
        if (!files.empty() && operand == wanted) {
            std::ranges::copy(files, std::back_inserter(files.size() > 1 ? setup.each : setup.inputs));
            ++wanted;
        } else if (!files.empty() || operand == 0) {
            throw InputError("Open a file for {}, or choose generated data.", algorithm_->inputs.at(wanted));
        }
    }
}

} // namespace speedlab

#include "moc_data_picker.cpp"
