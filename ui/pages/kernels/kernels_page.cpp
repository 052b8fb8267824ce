#include "ui/pages/kernels/kernels_page.h"

#include "io/files/files.h"
#include "problem/catalogue.h"
#include "report/wording.h"
#include "ui/controllers/file_paths.h"
#include "ui/pages/kernels/code_editor.h"
#include "ui/pages/kernels/curve_panel.h"
#include "ui/pages/kernels/kernel_origin.h"
#include "ui/pages/kernels/source_panel.h"
#include "ui/pages/kernels/tuning_form.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/series_picker.h"

#include <QCheckBox>
#include <QFileInfo>
#include <QLineEdit>
#include <QSpinBox>
#include <QSplitter>

namespace speedlab {
namespace {

/// Short, so that a curve is there within seconds of an edit.
constexpr double budgetSeconds = 0.4;

} // namespace

KernelsPage::KernelsPage(Workbench& workbench)
    : Page(workbench), lab_(workbench.runner()), explaining_(workbench.runner()),
      algorithm_(makeChoice("algorithm", 10)),
      series_(new SeriesPicker(workbench.runner(), &VariantInfo::isEditable)), sizes_(new QLineEdit),
      timeout_(new QSpinBox), tune_(makeButton("Tune", "tuneKernel", [this] { tune(); })),
      explain_(makeButton("Explain", "explainKernel", [this] { explain(); })),
      explainKey_(addAction("Explain", QKeySequence("Ctrl+E"), this, &KernelsPage::explain)),
      run_(makeButton(
          "Run", "runKernel", [this] { isRunning() ? stop() : run(); }, "primary")),
      wide_(new QCheckBox("Full width")), source_(new SourcePanel(workbench, wide_)), tuning_(new TuningForm),
      curves_(new CurvePanel), explanation_(new ExplanationPanel) {
    series_->prefer("naive");
    sizes_->setObjectName("sizes");
    sizes_->setMaximumWidth(fontMetrics().horizontalAdvance("1024..268435456") * 3 / 2);
    sizes_->setToolTip("Sizes and doubling ranges, joined by commas: 100,256..1024");
    timeout_->setObjectName("timeout");
    timeout_->setRange(1, 3600);
    timeout_->setValue(10);
    timeout_->setSuffix(" s");
    timeout_->setToolTip("A kernel that shows no progress for this long is ended");
    tune_->setToolTip("Search the stock kernel's fastest parameters on this device, and keep them");
    explain_->setToolTip("Find its faults, and what would be slow on a GPU (Ctrl+E)");
    run_->setToolTip("Check and time this source (Ctrl+R)");
    run_->setMinimumWidth(fontMetrics().horizontalAdvance("Stop") + 48);

    QVBoxLayout* column = makeColumn({makeTopRow()});
    setLayout(column);
    putBackstage(tuning_);
    putBackstage(wide_);
    onEnter(tuning_, [this] { run(); });
    auto* right = new QWidget;
    right->setLayout(makeColumn({curves_, tuning_}));
    auto* halves = new QSplitter;
    halves->setChildrenCollapsible(false);
    halves->setHandleWidth(12);
    halves->addWidget(source_);
    halves->addWidget(right);
    halves->setSizes({6200, 3800});
    auto* storeys = new QSplitter(Qt::Vertical);
    storeys->setChildrenCollapsible(false);
    storeys->addWidget(halves);
    storeys->addWidget(explanation_);
    storeys->setSizes({5300, 4700});
    explanation_->hide();
    column->addWidget(storeys, 1);

    connect(&workbench.runner(), &Runner::discovered, this, &KernelsPage::listAlgorithms);
    connect(&workbench, &Workbench::problemOpened, this, [this](const std::string& target) {
        const std::string& id = algorithmNamed(target).id;
        if (problems_.insert(id).second) {
            algorithm_->addItem(toQt(id));
        } else if (id == algorithm() && !isRunning()) {
            showAlgorithm();
        }
    });
    connect(&workbench, &Workbench::kernelsRequested, this, [this](const std::string& target) {
        if (!isRunning()) {
            algorithm_->setCurrentText(toQt(algorithmNamed(target).id));
        }
    });
    connect(wide_, &QCheckBox::toggled, right, &QWidget::setHidden);
    connect(algorithm_, &QComboBox::currentIndexChanged, this, &KernelsPage::showAlgorithm);
    connect(series_, &SeriesPicker::changed, this, &KernelsPage::showVariant);
    connect(curves_, &CurvePanel::clearRequested, this, [this] {
        runIds_.erase(algorithm());
        lab_.clear(algorithm());
    });
    connect(&lab_, &KernelLab::curvesChanged, this, [this] { curves_->setCurves(lab_.curves(algorithm())); });
    connect(&lab_, &KernelLab::progressed, curves_, &CurvePanel::showActivity);
    connect(&lab_, &KernelLab::tuned, this, [this](const TuningOutcome& outcome) {
        setBusy(false);
        curves_->showStatus(toQt(outcome.message), outcome.kept ? "good" : "");
        tuning_->showInUse(outcome.parameters);
    });
    connect(&lab_, &KernelLab::finished, this, &KernelsPage::showOutcome);
    connectExplanation();
    setBusy(false);
}

QWidget* KernelsPage::makeTopRow() {
    auto* fields = new QWidget;
    QHBoxLayout* inside = makeRow({makeField("Algorithm", algorithm_), series_, makeField("Sizes", sizes_),
                                   makeField("Timeout", timeout_)});
    inside->setStretch(1, 1);
    fields->setLayout(inside);
    onEnter(fields, [this] { run(); });
    QHBoxLayout* row = makeRow({fields});
    row->setStretch(0, 1);
    for (QPushButton* button : {tune_, explain_, run_}) {
        row->addWidget(button, 0, Qt::AlignBottom);
    }
    auto* top = new QWidget;
    top->setLayout(row);
    putBackstage(top);
    return top;
}

void KernelsPage::setPresenting(bool presenting) {
    isPresenting_ = presenting;
    wide_->setChecked(!explanation_->isHidden() || (presenting && lab_.curves(algorithm()).empty()));
}

void KernelsPage::moveOn(int direction) {
    const VariantInfo* variant = series_->variant();
    if (variant == nullptr || isRunning()) {
        return;
    }
    const std::vector<VariantInfo>& variants = series_->variants();
    if (const auto next = variant - variants.data() + direction; next >= 0 && next < std::ssize(variants)) {
        series_->prefer(variants[next].name);
        source_->showChanges();
        wide_->setChecked(true);
    }
}

QString KernelsPage::caption() const {
    const VariantInfo* variant = series_->variant();
    return variant == nullptr ? QString() : toQt(algorithm() + " / " + variant->name);
}

void KernelsPage::connectExplanation() {
    connect(&explaining_, &ExplanationLab::explained, this, &KernelsPage::showExplanation);
    connect(&explaining_, &ExplanationLab::othersChanged, explanation_, &ExplanationPanel::setOthers);
    connect(&explaining_, &ExplanationLab::finished, this, [this] { setBusy(false); });
    connect(&source_->editor(), &CodeEditor::linePicked, explanation_, &ExplanationPanel::showLine);
    connect(explanation_, &ExplanationPanel::lineDrawn, &source_->editor(), &CodeEditor::setDrawnLine);
    connect(explanation_, &ExplanationPanel::lineChosen, source_, &SourcePanel::goTo);
    connect(explanation_, &ExplanationPanel::sizeEntered, this, &KernelsPage::explain);
    connect(explanation_, &ExplanationPanel::closed, this, [this] {
        closeExplanation();
        wide_->setChecked(isPresenting_);
    });
}

std::string KernelsPage::algorithm() const {
    return algorithm_->currentText().toStdString();
}

void KernelsPage::listAlgorithms() {
    const QSignalBlocker quiet(algorithm_);
    const QString chosen = algorithm_->count() > 0 ? algorithm_->currentText()
                                                   : toQt(showcaseFor(Algorithm::Operand::Matrix).id);
    algorithm_->clear();
    for (const Algorithm& algorithm : catalogue()) {
        if (std::ranges::any_of(workbench().runner().inventory().variantsOf(algorithm.id),
                                &VariantInfo::isEditable)) {
            algorithm_->addItem(toQt(algorithm.id));
        }
    }
    for (const std::string& id : problems_) {
        algorithm_->addItem(toQt(id));
    }
    algorithm_->setCurrentText(chosen);
    showAlgorithm();
}

void KernelsPage::showAlgorithm() {
    const Algorithm* chosen = findAlgorithm(algorithm());
    sizes_->clear();
    explanation_->resetSize();
    sizes_->setPlaceholderText(chosen != nullptr ? toQt(chosen->defaultSizes) : "");
    series_->setAlgorithm(algorithm());
    curves_->setCurves(lab_.curves(algorithm()));
}

void KernelsPage::showVariant() {
    closeExplanation();
    const VariantInfo* variant = series_->variant();
    const bool isFirst = variant == nullptr || variant == series_->variants().data();
    source_->showVariant(variant, isFirst ? nullptr : std::prev(variant));
    tuning_->setParameters(variant != nullptr ? variant->parameters : std::vector<Parameter>{});
    curves_->showStatus("Run this kernel, change it or its parameters, and run it again.", "muted");
    setBusy(isRunning());
}

void KernelsPage::setBusy(bool busy) {
    run_->setText(busy ? "Stop" : "Run");
    run_->setEnabled(busy || series_->variant() != nullptr);
    explain_->setEnabled(!busy && series_->variant() != nullptr);
    tune_->setEnabled(!busy);
    tune_->setVisible(series_->variant() != nullptr && !series_->variant()->parameters.empty());
    algorithm_->setDisabled(busy);
    series_->setDisabled(busy);
}

Setup KernelsPage::setup() const {
    Setup setup{algorithm(), {series_->series()}};
    setup.settings = tuning_->settings();
    setup.budgetSeconds = budgetSeconds;
    setup.timeoutSeconds = timeout_->value();
    return setup;
}

void KernelsPage::launch(const std::function<void()>& start) {
    if (isRunning() || series_->variant() == nullptr) {
        return;
    }
    closeExplanation();
    wide_->setChecked(false);
    const bool queued = workbench().runner().isBusy();
    try {
        start();
        emit workbench().problemsOutdated();
        curves_->showStatus(queued ? "Waiting for another run to end…" : "Starting…", "muted");
        setBusy(true);
    } catch (const std::exception& error) {
        curves_->showStatus(error.what(), "bad");
    }
}

void KernelsPage::run() {
    launch([this] {
        Setup wanted = setup();
        wanted.sizes = sizes_->text().trimmed().toStdString();
        if (const std::optional<KernelSource> edited = source_->edited()) {
            wanted.kernels = {*edited};
        }
        wanted.guarded = true;
        lab_.run(wanted);
    });
}

void KernelsPage::tune() {
    launch([this] {
        Setup wanted = setup();
        // A search takes one size; in place of a list, it chooses its own.
        if (const QString size = sizes_->text().trimmed(); !size.contains(',') && !size.contains("..")) {
            wanted.sizes = size.toStdString();
        }
        lab_.tune(wanted);
    });
}

void KernelsPage::explain() {
    const VariantInfo* variant = series_->variant();
    if (isRunning() || variant == nullptr) {
        return;
    }
    Setup wanted = setup();
    wanted.sizes = explanation_->typedSize();
    if (const std::optional<KernelSource> edited = source_->edited()) {
        wanted.kernels = {*edited};
    }
    // A changed kernel is compared with the stock one, and that with the step before.
    const std::string label = lab_.labelOf(wanted, variant->name);
    const std::string against = label != variant->name                  ? variant->name
                                : variant != series_->variants().data() ? std::prev(variant)->name
                                                                        : "";
    source_->clearMarks();
    wide_->setChecked(true);
    explanation_->showWaiting(workbench().runner().isBusy() ? "Waiting for another run to end…"
                                                            : "Running it in Oclgrind…");
    try {
        explaining_.explain(wanted, variant->name, label, against);
        emit workbench().problemsOutdated();
        setBusy(true);
    } catch (const std::exception& error) {
        Explanation refusal;
        refusal.obstacle = error.what();
        explanation_->showExplanation(refusal, label);
    }
}

void KernelsPage::showExplanation(const Explanation& explanation, const std::string& label) {
    source_->showExplanation(explanation);
    explanation_->showExplanation(explanation, label);
    if (const std::map<int, QString>& marks = source_->editor().errors();
        !marks.empty() && !explanation.faults.empty()) {
        source_->goTo(marks.begin()->first);
    }
    tuning_->showInUse(explanation.parameters);
}

void KernelsPage::closeExplanation() {
    explanation_->hide();
    source_->clearMarks();
}

void KernelsPage::showOutcome(const Point& point, const std::optional<ErrorMap>& errors) {
    const Result& result = point.result;
    setBusy(false);
    curves_->showOutcome(point);
    explanation_->showRun(point.output, errors, result.size);
    source_->showErrors(buildErrorsIn(result.message));
    tuning_->showInUse(result.parameters);
    if (const std::vector<Result> curves = lab_.curves(algorithm()); result.isOk() && !curves.empty()) {
        QString& id = runIds_[algorithm()];
        id = workbench().record("Kernels: " + algorithmTitle(algorithm()), curves, id);
    }
}

void KernelsPage::stop() {
    lab_.stop();
    explaining_.stop();
}

void KernelsPage::save() {
    source_->save();
}

void KernelsPage::copy() {
    if (curves_->copy()) {
        workbench().tell("The chart is on the clipboard.");
    }
}

void KernelsPage::openKernel(const QString& path) {
    Runner& runner = workbench().runner();
    if (runner.inventory().devices.empty()) {
        connect(
            &runner, &Runner::discovered, this, [this, path] { openKernel(path); }, Qt::SingleShotConnection);
        return;
    }
    workbench().attempt([&] {
        QString text = toQt(readFile(pathFromQt(path), maxKernelBytes));
        adopt(QFileInfo(path).fileName(), text.remove('\r').remove(QChar::ByteOrderMark));
    });
}

void KernelsPage::adopt(const QString& name, const QString& text) {
    if (text.contains(QChar::Null)) {
        workbench().warn(name + " is not a kernel's source: it is not plain text.");
    } else if (series_->variant() == nullptr || isRunning()) {
        workbench().warn(name + (isRunning() ? " was not opened: stop the run first."
                                             : " was not opened: there is no OpenCL device."));
    } else {
        if (const VariantInfo* origin = originOf(text, workbench().runner().inventory())) {
            algorithm_->setCurrentText(toQt(origin->algorithm));
            series_->prefer(origin->name);
        }
        source_->replaceText(text);
        workbench().tell(name + " takes the place of " + toQt(algorithm() + "/" + series_->variant()->name) +
                         ". Ctrl+Z in the source brings back what was there.");
    }
}

} // namespace speedlab
