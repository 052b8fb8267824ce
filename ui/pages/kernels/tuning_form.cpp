#include "ui/pages/kernels/tuning_form.h"

#include "core/base/errors.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/series_picker.h"

#include <QApplication>
#include <QLineEdit>

namespace speedlab {
namespace {

constexpr int columns = 5;

std::string typedIn(const QComboBox* box) {
    const QString text = box->currentText().trimmed();
    return text == "auto" ? "" : text.toStdString();
}

} // namespace

TuningForm::TuningForm() : grid_(new QGridLayout), explanation_(makeParagraph({}, "muted")) {
    explanation_->setObjectName("explanation");
    grid_->setSpacing(6);
    for (int column = 0; column < columns; ++column) {
        grid_->setColumnStretch(column, 1);
    }
    QVBoxLayout* column = makeColumn({explanation_});
    column->insertLayout(0, grid_);
    column->setSpacing(4);
    setLayout(column);
    connect(qApp, &QApplication::focusChanged, this, [this](const QWidget*, const QWidget* now) {
        if (const auto field = std::ranges::find(fields_, now, &Field::box); field != fields_.end()) {
            explain(*field);
        }
    });
}

TuningForm::~TuningForm() {
    // The focus moves once more as the fields go.
    qApp->disconnect(this);
}

void TuningForm::setParameters(const std::vector<Parameter>& parameters) {
    for (const Field& field : std::exchange(fields_, {})) {
        delete field.whole;
    }
    for (const Parameter& parameter : parameters) {
        QComboBox* box = makeChoice(parameter.name.c_str(), 3);
        box->setEditable(true);
        box->setCompleter(nullptr);
        box->setInsertPolicy(QComboBox::NoInsert);
        box->addItem("auto");
        for (const std::string& choice : parameter.choices) {
            if (choice != "auto") {
                box->addItem(toQt(choice));
            }
        }
        box->setCurrentIndex(-1);
        box->lineEdit()->setPlaceholderText("auto");
        box->setToolTip(plainTip(toQt(parameter.summary)));
        const Field field{parameter, makeField(toQt(parameter.name), box), box};
        const auto place = static_cast<int>(fields_.size());
        grid_->addWidget(field.whole, place / columns, place % columns);
        fields_.push_back(field);
        connect(box, &QComboBox::currentTextChanged, this, [this, field] { explain(field); });
    }
    explanation_->clear();
    explanation_->hide();
}

void TuningForm::explain(const Field& field) {
    QString text = toQt(field.parameter.name + ": " + field.parameter.summary);
    const char* role = "muted";
    try {
        if (const std::string typed = typedIn(field.box); !typed.empty()) {
            field.parameter.parse(typed);
        }
    } catch (const InputError& error) {
        text = error.what();
        role = "bad";
    }
    explanation_->setText(text);
    setRole(explanation_, role);
    explanation_->show();
}

std::map<std::string, std::string> TuningForm::settings() const {
    std::map<std::string, std::string> settings;
    for (const Field& field : fields_) {
        if (const std::string typed = typedIn(field.box); !typed.empty()) {
            settings[field.parameter.name] = typed;
        }
    }
    return settings;
}

void TuningForm::showInUse(const Values& used) {
    for (const Field& field : fields_) {
        if (const auto value = used.find(field.parameter.name);
            value != used.end() && typedIn(field.box).empty()) {
            field.box->lineEdit()->setPlaceholderText(toQt(toText(value->second)));
        }
    }
}

} // namespace speedlab
