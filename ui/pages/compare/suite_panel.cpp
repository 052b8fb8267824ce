#include "ui/pages/compare/suite_panel.h"

#include "report/wording.h"
#include "ui/widgets/controls.h"

#include <QCheckBox>
#include <QListWidget>

namespace speedlab {

SuitePanel::SuitePanel()
    : title_(makeParagraph({}, "title")), about_(makeParagraph({}, "muted")),
      short_(new QCheckBox("Short form")), runs_(new QListWidget), notes_(makeParagraph()) {
    title_->setObjectName("suiteTitle");
    short_->setObjectName("shortForm");
    short_->setToolTip("Fewer and smaller sizes");
    notes_->setObjectName("suiteNotes");
    runs_->setObjectName("suiteRuns");
    runs_->setAccessibleName("Runs");
    runs_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    runs_->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
    runs_->setMinimumHeight(36);
    runs_->setMaximumHeight(190);
    runs_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);

    QVBoxLayout* words = makeColumn({makeLabel("WHAT TO NOTICE", "section"), notes_, about_, nullptr});
    QVBoxLayout* column = makeColumn({title_, runs_, makeScrolling(words)});
    column->setStretch(2, 1);
    column->addLayout(
        makeRow({short_, nullptr,
                 makeButton(
                     "Edit", "editRun", [this] { emit editRequested(); }, "quiet"),
                 makeButton("Close", "closeSuite", [this] { emit closeRequested(); }, "quiet")}));
    setLayout(column);
    findChild<QWidget*>("editRun")->setToolTip("Put this run into the form, to change it");

    connect(short_, &QCheckBox::toggled, this, &SuitePanel::listRuns);
    connect(runs_, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0) {
            notes_->setText(toQt(shown_.runs[current()].notes));
            notes_->setVisible(!notes_->text().isEmpty());
            emit currentChanged();
        }
    });
}

void SuitePanel::setSuite(const Suite& suite) {
    whole_ = suite;
    listRuns();
}

void SuitePanel::listRuns() {
    runs_->setCurrentRow(-1);
    runs_->clear();
    shown_ = short_->isChecked() ? shortFormOf(whole_) : whole_;
    shown_ = shown_.runs.empty() ? whole_ : shown_;
    const std::string duration = durationText(shown_.expectedSeconds);
    title_->setText(toQt(shown_.title.empty() ? shown_.name : shown_.title));
    about_->setText(toQt(shown_.notes + (duration.empty() ? "" : " It takes " + duration + ".")).trimmed());
    for (std::size_t run = 0; run < shown_.runs.size(); ++run) {
        runs_->addItem(QString("%1.  %2").arg(run + 1).arg(titleOf(run)));
        runs_->item(runs_->count() - 1)->setToolTip(plainTip(titleOf(run)));
    }
    emit runsChanged();
    setCurrent(0);
}

std::size_t SuitePanel::current() const {
    return static_cast<std::size_t>(std::max(runs_->currentRow(), 0));
}

void SuitePanel::setCurrent(std::size_t run) {
    runs_->setCurrentRow(static_cast<int>(run));
}

void SuitePanel::markDone(std::size_t run) {
    runs_->item(static_cast<int>(run))->setText("✓  " + titleOf(run));
}

QString SuitePanel::titleOf(std::size_t run) const {
    const SuiteRun& one = shown_.runs.at(run);
    return one.title.empty() ? algorithmTitle(one.setup.algorithm) : toQt(one.title);
}

} // namespace speedlab

#include "moc_suite_panel.cpp"
