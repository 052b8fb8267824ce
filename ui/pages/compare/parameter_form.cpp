#include "ui/pages/compare/parameter_form.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/series_picker.h"

#include <QFormLayout>
#include <QLineEdit>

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
    while (form_->rowCount() > 0) {
        form_->removeRow(0);
    }
    for (const Parameter& parameter : parameters) {
        if (readers_.contains(parameter.name)) {
            continue;
        }
        const QString text = texts.contains(parameter.name) ? toQt(texts.at(parameter.name)) : QString();
        QWidget* field = addField(parameter, text);
        field->setObjectName("set-" + toQt(parameter.name));
        field->setToolTip(plainTip(toQt(parameter.summary)));
        const QString title = toQt(parameter.name).replace('-', ' ');
        form_->addRow(title.size() > 1 ? title.front().toUpper() + title.mid(1) : title, field);
    }
    setVisible(!readers_.empty());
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
    readers_[parameter.name] = [box] { return box->currentIndex() == 0 ? QString() : box->currentText(); };
    return box;
}

ParameterForm::Texts ParameterForm::texts() const {
    Texts texts;
    for (const auto& [name, read] : readers_) {
        if (const QString text = read(); !text.isEmpty()) {
            texts[name] = text.toStdString();
        }
    }
    return texts;
}

} // namespace speedlab
