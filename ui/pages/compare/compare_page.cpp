#include "ui/pages/compare/compare_page.h"

#include "planning/parameter_sweep.h"
#include "ui/controllers/file_paths.h"
#include "ui/pages/compare/point_views.h"
#include "ui/pages/compare/setup_exports.h"
#include "ui/pages/compare/setup_form.h"
#include "ui/pages/compare/suite_panel.h"
#include "ui/widgets/side_card.h"
#include "ui/widgets/text_table_view.h"

#include <QKeyEvent>
#include <QMenu>
#include <QProgressBar>
#include <QShortcut>
#include <QStackedWidget>

#include <algorithm>
#include <array>

namespace speedlab {

ComparePage::ComparePage(Workbench& workbench)
    : ChartPage(workbench), form_(new SetupForm(workbench)), suite_(new SuitePanel),
      sides_(new QStackedWidget), run_(makeButton(
                                      "Run", "run", [this] { run(); }, "primary")),
      next_(makeButton("Next", "next", [this] { runSteps(suite_->current() + 1, suite_->current() + 2); })),
      runAll_(makeButton("All", "runAll", [this] { runSteps(0, programme_->steps().size()); })),
      stop_(makeButton("Stop", "stop", [this] { stop(); })), progress_(new QProgressBar),
      status_(makeLabel({}, "muted")), input_(new InputView), answer_(new AnswerPane(workbench)),
      scorecard_(new TextTableView) {
    layOutWith(makeSide());
    setFocusProxy(run_);
    results().addView("Input", input_);
    results().addView("Answer", answer_);
    results().addView("Scorecard", scorecard_);
    addSetupActions();

    connect(&results(), &ResultsPanel::chosenRowChanged, this, [this] {
        const LiveRun* run = step() == nullptr ? nullptr : step()->run.get();
        input_->setPoint(run, results().chosenRow());
        answer_->setPoint(run, results().chosenRow());
    });
    connect(suite_, &SuitePanel::runsChanged, this,
            [this] { adopt(std::make_unique<Programme>(this->workbench(), suite_->suite())); });
    connect(suite_, &SuitePanel::currentChanged, this, &ComparePage::showStep);
    connect(suite_, &SuitePanel::closeRequested, this, &ComparePage::closeSuite);
    connect(suite_, &SuitePanel::editRequested, this, &ComparePage::editSuiteRun);
    if (const std::optional<Setup> last = rememberedSetup()) {
        form_->setSetup(*last);
    }
    showStep();
}

QWidget* ComparePage::makeSide() {
    sides_->addWidget(form_);
    sides_->addWidget(suite_);
    run_->setToolTip("Ctrl+R");
    next_->setToolTip("Go to the next run, and run it (Ctrl+N)");
    connect(new QShortcut(QKeySequence("Ctrl+N"), this), &QShortcut::activated, next_, &QPushButton::click);
    runAll_->setToolTip("Run the whole suite");
    stop_->setToolTip("Finished points are kept (Escape)");
    progress_->setObjectName("progress");
    status_->setObjectName("status");
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QVBoxLayout* column = makeColumn({sides_, status_, progress_});
    column->setStretch(0, 1);
    column->addLayout(makeRow({run_, next_, runAll_, stop_}));
    return new SideCard(column);
}

void ComparePage::addSetupActions() {
    ExportBar& exports = results().exports();
    const auto add = [&](const char* title, const char* name,
                         void (*action)(Workbench&, const std::vector<Setup>&)) {
        exports.menu()
            .addAction(title, this,
                       [this, action] {
                           workbench().attempt(
                               [&] { action(workbench(), inSuite() ? step()->setups : formSetups()); });
                       })
            ->setObjectName(name);
    };
    exports.menu().addSeparator();
    add("Copy the set-up as a &command line", "copyCommand", copyAsCommandLine);
    add("Save the set-up as a s&uite…", "saveSuite", saveAsSuite);
    exports.report = [this, single = exports.report] {
        if (!inSuite()) {
            return single();
        }
        return ExportBar::Report{suite_->suite().title, programme_->sections(), programme_->summaries()};
    };
}

bool ComparePage::inSuite() const {
    return sides_->currentWidget() == suite_;
}

bool ComparePage::wantsFiles() const {
    return !inSuite() && form_->usesFiles();
}

const Programme::Step* ComparePage::step() const {
    return programme_ ? &programme_->steps().at(inSuite() ? suite_->current() : 0) : nullptr;
}

std::vector<Setup> ComparePage::formSetups() const {
    std::vector<Setup> setups = form_->setups();
    for (Setup& setup : setups) {
        setup.baseline = std::ranges::count(setup.on, results().baseline()) != 0 ? results().baseline() : "";
    }
    return setups;
}

void ComparePage::adopt(std::unique_ptr<Programme> programme) {
    programme_ = std::move(programme);
    connect(programme_.get(), &Programme::stepStarted, this, [this](std::size_t index) {
        if (inSuite()) {
            suite_->setCurrent(index);
        }
        showStep();
    });
    connect(programme_.get(), &Programme::stepProgressed, this, &ComparePage::showProgress);
    connect(programme_.get(), &Programme::stepFinished, this, [this](std::size_t index) {
        if (inSuite() && !programme_->steps()[index].run->wasStopped()) {
            suite_->markDone(index);
        }
    });
    connect(programme_.get(), &Programme::finished, this, [this] {
        showState();
        if (inSuite() && suite_->suite().summary == Suite::Summary::Scorecard &&
            programme_->steps().back().run) {
            results().showView(scorecard_);
        }
    });
}

void ComparePage::run() {
    if (inSuite()) {
        runSteps(suite_->current(), suite_->current() + 1);
    } else if (workbench().runner().inventory().devices.empty()) {
        status_->setText("Waiting for the devices…");
        status_->show();
        stop_->setEnabled(true);
        run_->setEnabled(false);
        connect(
            &workbench().runner(), &Runner::discovered, this,
            [this] {
                if (!run_->isEnabled()) {
                    showState();
                    run();
                }
            },
            Qt::SingleShotConnection);
    } else if (run_->isEnabled()) {
        workbench().attempt([this] {
            const std::vector<Setup> setups = formSetups();
            // A mistake in the form must not cost the chart that is there.
            const Plan plan = makePlans(setups.front(), workbench().runner().inventory()).front();
            rememberSetup(setups.front());
            adopt(std::make_unique<Programme>(workbench(), setups));
            if (sweepsItsBaseline(plan)) {
                results().reset({}, ChartKind::Time);
            }
            runSteps(0, 1);
        });
    }
}

void ComparePage::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (auto* button = qobject_cast<QPushButton*>(focusWidget()); isEnter && button != nullptr) {
        button->click();
    } else if (isEnter && sides_->isAncestorOf(focusWidget())) {
        run_->click();
    } else {
        ChartPage::keyPressEvent(event);
    }
}

void ComparePage::runSteps(std::size_t first, std::size_t end) {
    if (!programme_->isRunning()) {
        emit workbench().problemsOutdated();
        programme_->start(first, end);
        showState();
    }
}

void ComparePage::stop() {
    answer_->stop();
    if (programme_) {
        programme_->stop();
    }
    showState();
}

void ComparePage::moveOn(int direction) {
    if (!inSuite()) {
        ChartPage::moveOn(direction);
        return;
    }
    if (programme_->isRunning()) {
        return;
    }
    if (const std::size_t next = suite_->current() + direction;
        next < suite_->suite().runs.size() && (direction < 0 || step()->run)) {
        suite_->setCurrent(next);
    }
    if (direction > 0 && (!step()->run || step()->run->wasStopped())) {
        run();
    }
}

QString ComparePage::caption() const {
    QString status = status_->isHidden() ? QString() : status_->text().replace('\n', ". ");
    if (!inSuite()) {
        return status;
    }
    const bool isRunning = programme_->isRunning();
    return QString("%1 of %2: %3")
        .arg(suite_->current() + 1)
        .arg(suite_->suite().runs.size())
        .arg(isRunning ? status : suite_->titleOf(suite_->current()));
}

void ComparePage::showStep() {
    const Programme::Step* shown = step();
    if (inSuite()) {
        results().setBaseline({});
    }
    results().reset(shown == nullptr ? ChartOptions() : shown->options,
                    inSuite() ? std::optional(shown->options.kind) : std::nullopt);
    results().setViewOffered(scorecard_, inSuite() && suite_->suite().summary == Suite::Summary::Scorecard);
    const bool hasRun = shown != nullptr && shown->run;
    results().chart().setPlaceholder(hasRun && shown->run->isRunning() ? "Measuring…"
                                     : hasRun                          ? "Nothing was measured."
                                     : inSuite()
                                         ? "Press Run."
                                         : "Press Run, and the curves grow here as each answer is timed and "
                                           "checked. You can also drop a matrix on this window.");
    if (hasRun) {
        showProgress(inSuite() ? suite_->current() : 0, !shown->run->results().empty());
    }
    showState();
}

void ComparePage::showProgress(std::size_t index, bool hasNewPoints) {
    const Programme::Step& moving = programme_->steps()[index];
    // The bar would repaint at once, apart from the rest.
    progress_->setUpdatesEnabled(false);
    progress_->setValue(moving.run->percent());
    progress_->setUpdatesEnabled(true);
    status_->setText(moving.run->statusText());
    if (hasNewPoints && &moving == step()) {
        results().setResults(workbench().withOrigin(moving.run->results()));
    }
    if (hasNewPoints && inSuite() && suite_->suite().summary == Suite::Summary::Scorecard) {
        scorecard_->setTable(scorecardOf(programme_->results()));
    }
}

void ComparePage::showState() {
    const bool isRunning = programme_ && programme_->isRunning();
    const bool hadFocus = std::ranges::any_of(std::array{run_, next_, runAll_, stop_}, &QWidget::hasFocus);
    run_->setEnabled(!isRunning);
    runAll_->setEnabled(!isRunning);
    next_->setEnabled(!isRunning && inSuite() && suite_->current() + 1 < suite_->suite().runs.size());
    stop_->setEnabled(isRunning);
    if (hadFocus) {
        (isRunning ? stop_ : run_)->setFocus();
    }
    next_->setVisible(inSuite());
    runAll_->setVisible(inSuite());
    progress_->setVisible(isRunning);
    status_->setVisible(step() != nullptr && (isRunning || step()->run));
}

bool ComparePage::openSuite(const QString& nameOrPath) {
    return workbench().attempt([&] {
        const Suite suite = loadSuite(pathFromQt(nameOrPath));
        const Programme trial(workbench(), suite);
        closeSuite();
        sides_->setCurrentWidget(suite_);
        suite_->setSuite(suite);
    });
}

void ComparePage::closeSuite() {
    programme_.reset();
    sides_->setCurrentWidget(form_);
    showStep();
}

void ComparePage::editSuiteRun() {
    const auto setup = std::make_shared<Setup>(step()->setups.front());
    workbench().inBackground(
        this, [setup] { loadInputs(*setup); },
        [this, setup] {
            const Plan plan = makeSuitePlans(*setup, workbench().runner().inventory()).front().plan;
            setup->on.clear();
            std::ranges::transform(plan.series, std::back_inserter(setup->on), &Series::id);
            closeSuite();
            form_->setSetup(*setup);
            results().setBaseline(plan.baseline);
        });
}

void ComparePage::openInputs(const std::vector<Input>& inputs) {
    if (inSuite()) {
        closeSuite();
    }
    form_->setFiles(inputs);
    workbench().tell(QString("%1 in the form: choose an algorithm, and press Run.")
                         .arg(inputs.size() == 1 ? toQt(inputs.front().name) + " is"
                                                 : QString("%1 files are").arg(inputs.size())));
}

} // namespace speedlab
