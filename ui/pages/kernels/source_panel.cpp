#include "ui/pages/kernels/source_panel.h"

#include "io/files/files.h"
#include "problem/catalogue.h"
#include "ui/controllers/settings.h"
#include "ui/pages/kernels/code_editor.h"
#include "ui/widgets/elided_label.h"

#include <QTabBar>

namespace speedlab {
namespace {

constexpr int sourceTab = 0;
constexpr int stepTab = 1;
constexpr int editsTab = 2;

QString stockTextOf(const VariantInfo* variant) {
    return variant != nullptr ? toQt(sourceOf(algorithmNamed(variant->algorithm), *variant).text) : QString();
}

} // namespace

SourcePanel::SourcePanel(Workbench& workbench, QWidget* beside)
    : workbench_(workbench), tabs_(new QTabBar), summary_(new ElidedLabel("muted")), editor_(new CodeEditor),
      diff_(new CodeEditor), reset_(makeButton("Reset", "resetKernel", [this] { replaceText(stock_); })) {
    tabs_->setObjectName("sourceViews");
    for (const char* title : {"Source", "", "Your edits"}) {
        tabs_->addTab(title);
    }
    tabs_->setTabVisible(editsTab, false);
    tabs_->setUsesScrollButtons(false);
    tabs_->setElideMode(Qt::ElideRight);
    summary_->setObjectName("summary");
    editor_->setObjectName("editor");
    editor_->setAccessibleName("The kernel's source. Ctrl+Tab leaves it.");
    editor_->setPlaceholderText(
        "The kernels appear here once an OpenCL device is found. See the Devices page.");
    diff_->setObjectName("diff");
    diff_->setAccessibleName("The changed lines");
    diff_->setReadOnly(true);
    reset_->setToolTip("Back to the stock kernel. Ctrl+Z undoes it.");
    const auto open = [this] {
        const QStringList paths = workbench_.chooseFiles(
            {FileRequest::Purpose::OpenOne, "Open a kernel", "OpenCL C (*.cl);;All files (*)"});
        emit workbench_.openRequested(paths);
    };

    QVBoxLayout* column = makeColumn({editor_, diff_});
    setLayout(column);
    QHBoxLayout* bottom = makeRow({summary_, beside});
    bottom->setStretch(0, 1);
    column->addLayout(bottom);
    auto* files = new QWidget;
    files->setLayout(makeRow({makeButton("Open…", "openKernel", open),
                              makeButton("Save…", "saveKernel", [this] { save(); }), reset_}));
    putBackstage(files);
    column->insertLayout(0, makeRow({tabs_, nullptr, files}));

    keeping_.setSingleShot(true);
    keeping_.setInterval(1000);
    connect(&keeping_, &QTimer::timeout, this, &SourcePanel::keepDraft);
    connect(tabs_, &QTabBar::currentChanged, this, &SourcePanel::showTab);
    connect(editor_, &QPlainTextEdit::textChanged, this, [this] {
        keeping_.start();
        reset_->setEnabled(isEdited());
        tabs_->setTabVisible(editsTab, isEdited());
        tabs_->updateGeometry();
    });
    showVariant(nullptr, nullptr);
}

SourcePanel::~SourcePanel() {
    keepDraft();
}

void SourcePanel::showVariant(const VariantInfo* variant, const VariantInfo* previous) {
    keepDraft();
    // Problems may have files of one name.
    const std::string folder =
        variant != nullptr && !isBuiltIn(variant->algorithm) ? variant->algorithm + "/" : "";
    const std::string path = variant != nullptr ? folder + variant->kernelFiles.front() : "";
    const QString before = stock_;
    stock_ = stockTextOf(variant);
    previous_ = stockTextOf(previous);
    idea_ = variant != nullptr ? toQt(variant->name + ": " + variant->summary) : "";
    if (std::exchange(path_, path) != path || before != stock_) {
        editor_->setPlainText(path.empty() ? "" : Settings().value(draftKey(), stock_).toString());
        keeping_.stop();
    }
    if (previous == nullptr || tabs_->currentIndex() == editsTab) {
        tabs_->setCurrentIndex(sourceTab);
    }
    tabs_->setTabVisible(stepTab, previous != nullptr);
    tabs_->setTabText(stepTab,
                      previous != nullptr ? plainCaption("Changes from " + toQt(previous->name)) : "");
    setEnabled(variant != nullptr);
    showTab();
}

void SourcePanel::showChanges() {
    tabs_->setCurrentIndex(tabs_->isTabVisible(stepTab) ? stepTab : sourceTab);
}

void SourcePanel::showTab() {
    const int tab = tabs_->currentIndex();
    editor_->setVisible(tab == sourceTab);
    diff_->setVisible(tab != sourceTab);
    summary_->setText(idea_);
    if (tab == sourceTab) {
        return;
    }
    const std::vector<DiffLine> lines =
        tab == stepTab ? diffLines(previous_, stock_) : diffLines(stock_, editor_->toPlainText());
    const auto count = [&lines](DiffLine::Change change) {
        return std::ranges::count(lines, change, &DiffLine::change);
    };
    diff_->showDiff(lines);
    const auto isChanged = [](const DiffLine& line) { return line.change != DiffLine::Change::Kept; };
    // Every step rewrites the header, but its point is in the code.
    auto first = std::ranges::find_if(
        lines, [&](const DiffLine& line) { return isChanged(line) && !line.text.startsWith("//"); });
    first = first == lines.end() ? std::ranges::find_if(lines, isChanged) : first;
    diff_->goTo(static_cast<int>(first - lines.begin()) + 1, 1);
    summary_->setText(QString("Lines added: %1, removed: %2")
                          .arg(count(DiffLine::Change::Added))
                          .arg(count(DiffLine::Change::Removed)));
}

void SourcePanel::replaceText(const QString& text) {
    tabs_->setCurrentIndex(sourceTab);
    QTextCursor cursor(editor_->document());
    cursor.select(QTextCursor::Document);
    cursor.insertText(text);
    editor_->goTo(1, 1);
}

bool SourcePanel::isEdited() const {
    return editor_->toPlainText() != stock_;
}

std::string SourcePanel::fileName() const {
    return toQt(path_).replace('/', '-').toStdString();
}

std::optional<KernelSource> SourcePanel::edited() const {
    return isEdited() ? std::optional(KernelSource{fileName(), editor_->toPlainText().toStdString()})
                      : std::nullopt;
}

void SourcePanel::keepDraft() {
    if (!path_.empty()) {
        Settings settings;
        isEdited() ? settings.setValue(draftKey(), editor_->toPlainText()) : settings.remove(draftKey());
    }
}

void SourcePanel::showErrors(const std::vector<BuildError>& errors) {
    std::map<int, QString> marks;
    for (const BuildError& error : errors) {
        if (error.file != fileName()) {
            continue;
        }
        if (marks.empty()) {
            tabs_->setCurrentIndex(sourceTab);
            editor_->goTo(error.line, error.column);
            editor_->setFocus();
        }
        marks.try_emplace(error.line, toQt(error.text));
    }
    editor_->setErrors(marks);
}

void SourcePanel::showExplanation(const Explanation& explanation) {
    if (toQt(explanation.source.text) != editor_->toPlainText()) {
        return;
    }
    tabs_->setCurrentIndex(sourceTab);
    editor_->setFigures(explanation.counts ? FigureColumns(*explanation.counts, explanation.source.name)
                                           : FigureColumns());
    std::map<int, QString> marks;
    for (const Fault& fault : explanation.faults) {
        if (fault.place.file == explanation.source.name) {
            marks.try_emplace(fault.place.line, toQt(fault.description));
        }
    }
    marks.empty() ? showErrors(buildErrorsIn(explanation.obstacle)) : editor_->setErrors(marks);
}

void SourcePanel::clearMarks() {
    editor_->setErrors({});
    editor_->setFigures({});
}

void SourcePanel::goTo(int line) {
    tabs_->setCurrentIndex(sourceTab);
    editor_->goTo(line, 1);
    editor_->setFocus();
}

void SourcePanel::save() {
    if (!path_.empty()) {
        const std::string text = editor_->toPlainText().toStdString();
        workbench_.saveAs("Save the kernel", "OpenCL C (*.cl)", toQt(fileName()),
                          [text](const std::string& path) { writeAtomically(path, text); });
    }
}

} // namespace speedlab
