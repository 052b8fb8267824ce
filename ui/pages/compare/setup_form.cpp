#include "ui/pages/compare/setup_form.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "problem/catalogue.h"
#include "ui/pages/compare/data_picker.h"
#include "ui/pages/compare/parameter_form.h"
#include "ui/pages/compare/series_list.h"
#include "ui/pages/compare/sweep_field.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/series_picker.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QEvent>
#include <QFormLayout>
#include <QLineEdit>

#include <algorithm>

namespace speedlab {
namespace {

constexpr const char* bothPrecisions = "f32 and f64";

QDoubleSpinBox* makeSeconds(const char* name, double seconds, const QString& tip) {
    auto* field = new QDoubleSpinBox;
    field->setObjectName(name);
    field->setRange(0.01, 86400);
    field->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    field->setSuffix(" s");
    field->setValue(seconds);
    field->setToolTip(tip);
    return field;
}

} // namespace

SetupForm::SetupForm(Workbench& workbench)
    : algorithms_(makeChoice("algorithm", 10)), summary_(makeParagraph({}, "muted")),
      data_(new DataPicker(workbench)), dataForm_(makeFormLayout()), precisions_(makeChoice("precision", 6)),
      sweep_(new SweepField), parameters_(new ParameterForm), series_(new SeriesList(workbench.runner())),
      tuning_(new ParameterForm), moreForm_(makeFormLayout()),
      budget_(makeSeconds("budget", Setup().budgetSeconds, "The most time to spend on sampling one point")),
      timeout_(makeSeconds("timeout", Setup().timeoutSeconds,
                           "A job that shows no progress for this long is ended")),
      seed_(new QLineEdit), once_(new QCheckBox("One checked run, no sampling")),
      countsTraffic_(new QCheckBox("Count traffic")) {
    for (const Algorithm& algorithm : catalogue()) {
        algorithms_->addItem(toQt(algorithm.title), toQt(algorithm.id));
    }
    algorithms_->setMaxVisibleItems(24);
    algorithms_->setAccessibleName("Algorithm");
    algorithms_->setCurrentIndex(algorithms_->findData(toQt(showcaseFor(Algorithm::Operand::Matrix).id)));

    dataForm_->addRow("&Precision", precisions_);
    dataForm_->addRow("S&weep", sweep_);
    QVBoxLayout* column = makeColumn({makeLabel("ALGORITHM", "section"), algorithms_, summary_});
    column->setSpacing(6);
    // Room beside the scroll bar.
    column->setContentsMargins(0, 0, 3, 0);
    column->addWidget(parameters_);
    column->addSpacing(8);
    column->addWidget(makeLabel("DATA", "section"));
    column->addWidget(data_);
    column->addLayout(dataForm_);
    column->addSpacing(8);
    column->addWidget(makeLabel("SERIES", "section"));
    column->addWidget(series_);
    QWidget* more = makeMoreOptions();
    column->addLayout(
        makeRow({makeButton(
                     "More options", "moreOptions", [more] { more->setVisible(more->isHidden()); }, "quiet"),
                 nullptr}));
    column->addWidget(more);
    column->addStretch(1);
    setLayout(makeColumn({makeScrolling(column)}));
    more->hide();

    connect(&workbench, &Workbench::problemOpened, this, [this](const std::string& target) {
        offerProblem(*algorithms_, target);
        if (algorithm().target() == target) {
            showAlgorithm();
        }
    });
    connect(algorithms_, &QComboBox::currentIndexChanged, this, &SetupForm::showAlgorithm);
    connect(series_, &SeriesList::changed, this, [this] {
        tuning_->setParameters(variantParameters(), tuning_->typed());
        showWhatApplies();
    });
    connect(data_, &DataPicker::changed, this, &SetupForm::showWhatApplies);
    connect(parameters_, &ParameterForm::choiceChanged, this, &SetupForm::showWhatApplies);
    connect(sweep_, &SweepField::changed, this, &SetupForm::showWhatApplies);
    connect(once_, &QCheckBox::toggled, this, &SetupForm::showWhatApplies);
    showAlgorithm();
}

QWidget* SetupForm::makeMoreOptions() {
    seed_->setObjectName("seed");
    seed_->setPlaceholderText(QString::number(Setup().seed));
    seed_->setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9]{0,18}"), seed_));
    once_->setObjectName("once");
    countsTraffic_->setObjectName("countsTraffic");
    countsTraffic_->setToolTip(
        "Count each OpenCL kernel's accesses in Oclgrind, to give it its own place on the roofline");
    moreForm_->addRow("Time for a point", budget_);
    moreForm_->addRow("Give up after", timeout_);
    moreForm_->addRow("Seed", seed_);
    moreForm_->addRow(once_);
    moreForm_->addRow(countsTraffic_);
    moreForm_->addRow(tuning_);
    auto* more = new QWidget;
    more->setLayout(moreForm_);
    return more;
}

const Algorithm& SetupForm::algorithm() const {
    return algorithmNamed(algorithms_->currentData().toString().toStdString());
}

std::vector<Parameter> SetupForm::variantParameters() const {
    // A problem file's are the algorithm's too, and stand above.
    return algorithm().definition ? std::vector<Parameter>{} : series_->parameters();
}

void SetupForm::showAlgorithm() {
    const Algorithm& chosen = algorithm();
    summary_->setText(toQt(chosen.summary));
    data_->setAlgorithm(chosen);
    precisions_->clear();
    precisions_->addItem(toQt("automatic (" + toText(chosen.precisions.front()) + ")"));
    for (const Precision precision : chosen.precisions) {
        precisions_->addItem(toQt(toText(precision)));
    }
    if (precisions_->findText("f32") > 0 && precisions_->findText("f64") > 0) {
        precisions_->addItem(bothPrecisions);
    }
    parameters_->setParameters(chosen.parameters, {});
    tuning_->setParameters({}, {});
    series_->setAlgorithm(chosen.target());
    sweep_->setText({});
}

bool SetupForm::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::Wheel) {
        return false;
    }
    event->ignore();
    return true;
}

void SetupForm::showWhatApplies() {
    for (QWidget* field : findChildren<QWidget*>()) {
        if (field->inherits("QComboBox") || field->inherits("QAbstractSpinBox")) {
            field->setFocusPolicy(Qt::StrongFocus);
            field->installEventFilter(this);
        }
    }
    parameters_->setContext(data_->fileCount(), sweep_->name());
    std::vector<Parameter> sweepable = parameters_->effective();
    std::ranges::copy(variantParameters(), std::back_inserter(sweepable));
    sweep_->offer(sweepable);
    parameters_->setContext(data_->fileCount(), sweep_->name());
    tuning_->setContext(data_->fileCount(), sweep_->name());
    data_->setSweeping(!sweep_->name().empty());
    dataForm_->setRowVisible(precisions_, algorithm().precisions.size() > 1);
    dataForm_->setRowVisible(sweep_, sweep_->hasOffers());
    moreForm_->setRowVisible(budget_, !once_->isChecked());
    moreForm_->setRowVisible(countsTraffic_,
                             std::ranges::any_of(series_->chosen(), [](const std::string& series) {
                                 return backendNamed(split(series, ':').front()).runsKernels;
                             }));
}

std::vector<Setup> SetupForm::setups() const {
    Setup setup{algorithm().target(), series_->chosen()};
    if (setup.on.empty()) {
        throw InputError("Tick at least one series to run.");
    }
    data_->fill(setup);
    setup.settings = parameters_->texts();
    setup.settings.merge(tuning_->texts());
    setup.sweep = sweep_->text();
    setup.timing = once_->isChecked() ? Timing::Once : Timing::Sampled;
    setup.countsTraffic = countsTraffic_->isChecked() && !countsTraffic_->isHidden();
    setup.budgetSeconds = budget_->value();
    setup.timeoutSeconds = timeout_->value();
    setup.seed = seed_->text().isEmpty() ? setup.seed : seed_->text().toULongLong();
    if (precisions_->currentText() == bothPrecisions) {
        std::vector<Setup> both{setup, setup};
        both[0].precision = Precision::F32;
        both[1].precision = Precision::F64;
        return both;
    }
    if (precisions_->currentIndex() > 0) {
        setup.precision = parsePrecision(precisions_->currentText().toStdString());
    }
    return {setup};
}

void SetupForm::setSetup(const Setup& setup) {
    const Algorithm& chosen = algorithmNamed(setup.algorithm);
    if (chosen.definition) {
        offerProblem(*algorithms_, chosen.target());
    }
    algorithms_->setCurrentIndex(algorithms_->findData(toQt(chosen.target())));
    data_->setSetup(setup);
    precisions_->setCurrentIndex(
        setup.precision ? std::max(precisions_->findText(toQt(toText(*setup.precision))), 0) : 0);
    parameters_->setParameters(chosen.parameters, setup.settings);
    series_->choose(setup.on);
    tuning_->setParameters(variantParameters(), setup.settings);
    sweep_->setText(setup.sweep);
    once_->setChecked(setup.timing == Timing::Once);
    countsTraffic_->setChecked(setup.countsTraffic);
    budget_->setValue(setup.budgetSeconds);
    timeout_->setValue(setup.timeoutSeconds);
    seed_->setText(setup.seed == Setup().seed ? QString() : QString::number(setup.seed));
}

void SetupForm::setFiles(const std::vector<Input>& files) {
    const bool allPictures = std::ranges::all_of(
        files, [](const Input& file) { return std::holds_alternative<Image>(file.data); });
    const bool isSparse = std::holds_alternative<SparseMatrix>(files.front().data);
    const bool fits =
        !algorithm().inputs.empty() && (allPictures || algorithm().operand != Algorithm::Operand::Image);
    const Algorithm& forDense = showcaseFor(Algorithm::Operand::Matrix);
    // The form starts at that one, which would unpack a sparse matrix.
    if (!fits || (isSparse && &algorithm() == &forDense && !usesFiles())) {
        const Algorithm& chosen = isSparse ? showcaseFor(Algorithm::Operand::SparseMatrix) : forDense;
        algorithms_->setCurrentIndex(algorithms_->findData(toQt(chosen.id)));
    }
    data_->setFiles(files);
}

bool SetupForm::usesFiles() const {
    return data_->usesFiles();
}

} // namespace speedlab
