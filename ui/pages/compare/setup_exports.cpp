#include "ui/pages/compare/setup_exports.h"

#include "planning/suites/suite.h"
#include "problem/catalogue.h"
#include "report/wording.h"
#include "ui/controllers/settings.h"

#include <QClipboard>
#include <QGuiApplication>

namespace speedlab {
namespace {

Suite suiteOf(const std::vector<Setup>& setups) {
    Suite suite{"", algorithmTitle(setups.front().algorithm).toStdString()};
    for (const Setup& setup : setups) {
        suite.runs.push_back({setup});
    }
    return suite;
}

} // namespace

void copyAsCommandLine(Workbench& workbench, const std::vector<Setup>& setups) {
    QStringList lines;
    for (const Setup& setup : setups) {
        lines << QString::fromStdString(commandLineOf(setup));
    }
    QGuiApplication::clipboard()->setText(lines.join('\n'));
    workbench.tell("Copied: " + lines.join('\n'));
}

void saveAsSuite(Workbench& workbench, const std::vector<Setup>& setups) {
    workbench.saveAs("Save as a suite", "Suite (*.json)",
                     QString::fromStdString(algorithmNamed(setups.front().algorithm).id + "-suite.json"),
                     [suite = suiteOf(setups)](const std::string& path) { saveSuite(path, suite); });
}

void rememberSetup(Setup setup) {
    setup.inputs.clear();
    setup.each.clear();
    Settings().setValue("setup", QString::fromStdString(suiteToJson(suiteOf({setup}), "/")));
}

std::optional<Setup> rememberedSetup() {
    try {
        Setup setup = suiteFromJson(Settings().value("setup").toString().toStdString(), "/").runs.at(0).setup;
        // A problem file may have gone since.
        algorithmNamed(setup.algorithm);
        return setup;
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

} // namespace speedlab
