#include "ui/controllers/programme.h"

#include "report/wording.h"

#include <fmt/format.h>

namespace speedlab {
namespace {

QString titleOf(const Setup& setup) {
    const std::string data = setup.each.size() > 1  ? fmt::format("{} files", setup.each.size())
                             : setup.inputs.empty() ? setup.sizes
                                                    : setup.inputs.front().name;
    return algorithmTitle(setup.algorithm) +
           QString::fromStdString((data.empty() ? "" : ", " + data) +
                                  (setup.sweep.empty() ? "" : ", " + setup.sweep));
}

} // namespace

Programme::Programme(Workbench& workbench, const std::vector<Setup>& setups)
    : SuiteRunner(workbench.runner(), setups), workbench_(workbench), title_(titleOf(setups.front())) {
    follow();
}

Programme::Programme(Workbench& workbench, const Suite& suite)
    : SuiteRunner(workbench.runner(), suite), workbench_(workbench),
      title_(QString::fromStdString(suite.title.empty() ? suite.name : suite.title)) {
    follow();
}

Programme::~Programme() {
    if (isRunning()) {
        record();
    }
}

void Programme::follow() {
    wantsPictures = true;
    const auto warn = [this](const std::string& problem) {
        if (!problem.empty()) {
            workbench_.warn(QString::fromStdString(problem));
        }
    };
    connect(this, &SuiteRunner::noted, this,
            [this](const std::string& note) { workbench_.tell(QString::fromStdString(note)); });
    connect(this, &SuiteRunner::refused, this, warn);
    connect(this, &SuiteRunner::stepFinished, this,
            [this, warn](std::size_t step) { warn(steps()[step].run->refusal()); });
    connect(this, &SuiteRunner::stepStarted, this, [this](std::size_t step) {
        connect(steps()[step].run.get(), &LiveRun::progressed, this, [this, step](bool hasNewPoints) {
            if (hasNewPoints) {
                record();
            }
            emit stepProgressed(step, hasNewPoints);
        });
    });
}

void Programme::record() {
    if (const std::vector<Result> rows = results(); !rows.empty()) {
        historyId_ = workbench_.record(title_, rows, historyId_);
    }
}

} // namespace speedlab

#include "moc_programme.cpp"
