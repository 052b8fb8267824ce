#include "ui/pages/compare/parameter_form.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/series_picker.h"

#include <QFormLayout>
#include <QLineEdit>

#include <algorithm>

namespace speedlab {

QFormLayout* makeFormLayout() {
    auto* form = new QFormLayout;
    form->setContentsMargins(0, 0, 0, 0);
    form->setSpacing(6);
    form->setHorizontalSpacing(10);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    return form;
}

ParameterForm::ParameterForm() : form_(makeFormLayout()) {
    setLayout(form_);
}

void ParameterForm::setParameters(const std::vector<Parameter>& parameters, const Texts& texts) {
    readers_.clear();
    parameters_.clear();
    while (form_->rowCount() > 0) {
        form_->removeRow(0);
    }
    for (const Parameter& parameter : parameters) {
        if (readers_.contains(parameter.name)) {
            continue;
        }
        const QString text = texts.contains(parameter.name) ? toQt(texts.at(parameter.name)) : QString();
        parameters_.push_back(parameter);
        QWidget* field = addField(parameter, text);
        field->setObjectName("set-" + toQt(parameter.name));
        field->setToolTip(plainTip(toQt(parameter.summary)));
        const QString title = toQt(parameter.name).replace('-', ' ');
        form_->addRow(title.size() > 1 ? title.front().toUpper() + title.mid(1) : title, field);
    }
    showFields();
}

void ParameterForm::setContext(std::size_t fileCount, const std::string& swept) {
    fileCount_ = fileCount;
    swept_ = swept;
    showFields();
}

bool ParameterForm::hasEffect(const Parameter& parameter) const {
    if (parameter.untilFiles != 0 && fileCount_ >= parameter.untilFiles) {
        return false;
    }
    const auto& [otherName, wanted] = parameter.condition;
    const auto other = std::ranges::find(parameters_, otherName, &Parameter::name);
    if (other == parameters_.end() || otherName == swept_) {
        return true;
    }
    const std::string text = readers_.at(otherName)().toStdString();
    return (text.empty() ? other->defaultText : text) == wanted;
}

void ParameterForm::showFields() {
    bool showsAny = false;
    for (std::size_t row = 0; row < parameters_.size(); ++row) {
        const bool isShown = hasEffect(parameters_[row]) && parameters_[row].name != swept_;
        form_->setRowVisible(static_cast<int>(row), isShown);
        showsAny |= isShown;
    }
    setVisible(showsAny);
}

QWidget* ParameterForm::addField(const Parameter& parameter, const QString& text) {
    const QString usual = parameter.defaultText.empty() ? "automatic" : toQt(parameter.defaultText);
    if (parameter.kind != Parameter::Kind::Choice) {
        auto* line = new QLineEdit(text);
        line->setPlaceholderText(usual);
        readers_[parameter.name] = [line] { return line->text().trimmed(); };
        return line;
    }
    QComboBox* box = makeChoice("", 6);
    box->addItem(usual);
    for (const std::string& choice : parameter.choices) {
        if (choice != parameter.defaultText) {
            box->addItem(toQt(choice));
        }
    }
    box->setCurrentText(text);
    connect(box, &QComboBox::currentIndexChanged, this, &ParameterForm::choiceChanged);
    readers_[parameter.name] = [box] { return box->currentIndex() == 0 ? QString() : box->currentText(); };
    return box;
}

std::vector<Parameter> ParameterForm::effective() const {
    std::vector<Parameter> parameters = parameters_;
    std::erase_if(parameters, [this](const Parameter& parameter) { return !hasEffect(parameter); });
    return parameters;
}

ParameterForm::Texts ParameterForm::texts() const {
    Texts texts = typed();
    for (const Parameter& parameter : parameters_) {
        if (!hasEffect(parameter) || parameter.name == swept_) {
            texts.erase(parameter.name);
        }
    }
    return texts;
}

ParameterForm::Texts ParameterForm::typed() const {
    Texts texts;
    for (const auto& [name, read] : readers_) {
        if (const QString text = read(); !text.isEmpty()) {
            texts[name] = text.toStdString();
        }
    }
    return texts;
}

} // namespace speedlab

#include "moc_parameter_form.cpp"
