#include "ui/pages/kernels/explain/explanation_panel.h"

#include "ui/pages/kernels/explain/contrast_view.h"
#include "ui/pages/kernels/explain/error_map_view.h"
#include "ui/pages/kernels/explain/findings_view.h"
#include "ui/pages/kernels/explain/warp_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/elided_label.h"
#include "ui/widgets/series_picker.h"

#include <QLineEdit>
#include <QPlainTextEdit>
#include <QStackedWidget>
#include <QTabBar>

namespace speedlab {

ExplanationPanel::ExplanationPanel()
    : tabs_(new QTabBar), status_(new ElidedLabel("muted")), size_(new QLineEdit), pages_(new QStackedWidget),
      findings_(new FindingsView), warp_(new WarpPanel), other_(makeChoice("otherKernel", 18)),
      own_(makeLabel({}, "title")), contrast_(new ContrastView), mapCaption_(makeParagraph()),
      map_(new ErrorMapView), output_(new QPlainTextEdit) {
    setObjectName("explanationPanel");
    tabs_->setObjectName("explanationViews");
    tabs_->setUsesScrollButtons(false);
    for (const char* title : {"Findings", "Warp", "Side by side", "Wrong answer", "Output"}) {
        tabs_->addTab(title);
    }
    status_->setObjectName("explanationStatus");
    status_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    size_->setObjectName("explainedSize");
    size_->setAccessibleName("The size to explain at");
    size_->setToolTip("One small size, for the faults and the counts alike. Enter explains again.");
    size_->setMaximumWidth(fontMetrics().horizontalAdvance("1000x1000x1000") + 24);
    other_->setAccessibleName("The kernel to compare with");
    mapCaption_->setObjectName("mapCaption");
    output_->setObjectName("output");
    output_->setAccessibleName("What the kernel printed");
    output_->setReadOnly(true);
    output_->setLineWrapMode(QPlainTextEdit::NoWrap);
    QFont fixed;
    fixed.setFamilies({"DejaVu Sans Mono", QFontDatabase::systemFont(QFontDatabase::FixedFont).family()});
    output_->setFont(fixed);

    QVBoxLayout* sides = makeColumn({makeScrolling(makeColumn({contrast_}))});
    sides->insertLayout(0, makeRow({nullptr, other_, nullptr, nullptr, own_, nullptr}));
    sides->setSpacing(4);
    pages_->addWidget(findings_);
    pages_->addWidget(makeCard(makeColumn({warp_})));
    pages_->addWidget(makeCard(sides));
    pages_->addWidget(makeCard(makeColumn({mapCaption_, map_})));
    pages_->addWidget(output_);
    QHBoxLayout* top = makeRow(
        {tabs_, status_, size_, makeButton("Close", "closeExplanation", [this] { emit closed(); }, "quiet")});
    top->setStretch(1, 1);
    QVBoxLayout* column = makeColumn({pages_});
    column->insertLayout(0, top);
    column->setSpacing(4);
    setLayout(column);

    connect(tabs_, &QTabBar::currentChanged, pages_, &QStackedWidget::setCurrentIndex);
    connect(tabs_, &QTabBar::tabBarClicked, this, [this](int tab) {
        countsTab_ = tab == Warp || tab == SideBySide ? static_cast<Tab>(tab) : countsTab_;
    });
    connect(size_, &QLineEdit::returnPressed, this, &ExplanationPanel::sizeEntered);
    connect(other_, &QComboBox::currentIndexChanged, this, &ExplanationPanel::showContrast);
    connect(findings_, &FindingsView::faultChosen, this, &ExplanationPanel::lineChosen);
    connect(findings_, &FindingsView::siteChosen, this, [this](std::size_t site) {
        warp_->showSite(site);
        tabs_->setCurrentIndex(Warp);
    });
    connect(warp_, &WarpPanel::placeChanged, this,
            [this] { emit lineDrawn(warp_->place().file == file_ ? warp_->place().line : 0); });
}

void ExplanationPanel::offer(const std::vector<Tab>& tabs, Tab front) {
    for (int tab = 0; tab < tabs_->count(); ++tab) {
        tabs_->setTabVisible(tab, std::ranges::count(tabs, tab) != 0);
    }
    tabs_->setCurrentIndex(front);
    tabs_->updateGeometry();
    pages_->setCurrentIndex(front);
    show();
}

void ExplanationPanel::showWaiting(const QString& text) {
    counts_.reset();
    findings_->showText(text);
    tabs_->setTabText(Findings, "Findings");
    status_->setText({});
    size_->hide();
    offer({Findings}, Findings);
}

void ExplanationPanel::setRunDetails(const std::string& output, const std::optional<ErrorMap>& map,
                                     const std::string& heading) {
    output_->setPlainText(toQt(output));
    mapCaption_->setText(map ? toQt(heading + " " + map->caption) : "");
    map_->setMap(map.value_or(ErrorMap{}));
}

void ExplanationPanel::showExplanation(const Explanation& explanation, const std::string& label) {
    file_ = explanation.source.name;
    counts_ = explanation.counts;
    own_->setText(toQt(label));
    findings_->setExplanation(explanation);
    setRunDetails(explanation.output, explanation.errorMap, "The answer is " + explanation.wrongAnswer + ".");
    const std::size_t remarks = explanation.faults.size() + (counts_ ? counts_->hints.size() : 0);
    tabs_->setTabText(Findings, remarks == 0 ? "Findings" : QString("Findings (%1)").arg(remarks));
    status_->setText(counts_ ? "A model of a GPU's warps. One execution at size" : "Size");
    size_->setPlaceholderText(toQt(toText(counts_ ? counts_->size : explanation.size)));
    size_->show();

    std::vector<Tab> tabs{Findings};
    if (counts_) {
        warp_->setCounts(*counts_, file_);
    }
    const bool canDraw = counts_ && !warp_->isEmpty();
    for (const auto& [tab, isThere] : {std::pair{Warp, canDraw}, std::pair{SideBySide, canDraw},
                                       std::pair{WrongAnswer, explanation.errorMap.has_value()},
                                       std::pair{Output, !explanation.output.empty()}}) {
        if (isThere) {
            tabs.push_back(tab);
        }
    }
    const bool isSound =
        explanation.faults.empty() && explanation.obstacle.empty() && explanation.wrongAnswer.empty();
    offer(tabs, isSound && canDraw                                   ? countsTab_
                : explanation.faults.empty() && explanation.errorMap ? WrongAnswer
                                                                     : Findings);
}

void ExplanationPanel::setOthers(const std::vector<CountedKernel>& others, const std::string& preferred) {
    {
        const QSignalBlocker quiet(other_);
        others_ = others;
        other_->clear();
        for (const CountedKernel& other : others) {
            other_->addItem(toQt(other.label));
        }
        if (others.empty()) {
            other_->addItem("no other kernel yet");
        }
        other_->setCurrentText(toQt(preferred));
        other_->setEnabled(!others.empty());
    }
    showContrast();
}

void ExplanationPanel::showContrast() {
    if (!counts_) {
        return;
    }
    const bool hasOther = !others_.empty();
    std::vector<Contrast> rows =
        contrast(hasOther ? others_[other_->currentIndex()].counts : *counts_, *counts_);
    for (Contrast& row : rows) {
        if (!hasOther) {
            row.before.reset();
            row.beforeText.clear();
        }
    }
    contrast_->setRows(rows);
}

void ExplanationPanel::showRun(const std::string& output, const std::optional<ErrorMap>& map,
                               const std::string& size) {
    counts_.reset();
    setRunDetails(output, map, "At size " + size + ",");
    status_->setText("From the run on the device");
    size_->hide();
    std::vector<Tab> tabs;
    if (map) {
        tabs.push_back(WrongAnswer);
    }
    if (!output.empty()) {
        tabs.push_back(Output);
    }
    tabs.empty() ? hide() : offer(tabs, tabs.front());
}

void ExplanationPanel::showLine(int line, bool bringsForward) {
    if (counts_ && warp_->showLine({file_, line}) && bringsForward) {
        tabs_->setCurrentIndex(Warp);
    }
}

std::string ExplanationPanel::typedSize() const {
    return size_->text().trimmed().toStdString();
}

void ExplanationPanel::resetSize() {
    size_->clear();
}

} // namespace speedlab

#include "moc_explanation_panel.cpp"
