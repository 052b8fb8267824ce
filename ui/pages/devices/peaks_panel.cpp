#include "ui/pages/devices/peaks_panel.h"

#include "core/base/text.h"
#include "ui/controllers/live_job.h"
#include "ui/widgets/elided_label.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QProgressBar>

namespace speedlab {
namespace {

struct Tile {
    const char* name;
    const char* title;
    QString text;
};

std::vector<Tile> tilesOf(const std::optional<Peaks>& measured) {
    const Peaks peaks = measured.value_or(Peaks{});
    const bool whole = peaks.memoryGbytesPerSecond.has_value();
    const auto rate = [whole](Figure figure, const char* unit, const char* otherwise = "—") {
        return figure ? toQt(formatFigure(*figure)) + unit : QString(whole ? otherwise : "—");
    };
    return {{"f32Peak", "Arithmetic, f32", rate(peaks.f32Gflops, " GFLOP/s")},
            {"f64Peak", "Arithmetic, f64", rate(peaks.f64Gflops, " GFLOP/s")},
            {"memoryPeak", "Memory", rate(peaks.memoryGbytesPerSecond, " GB/s")},
            {"uploadPeak", "Upload", rate(peaks.uploadGbytesPerSecond, " GB/s", "no copy")},
            {"downloadPeak", "Download", rate(peaks.downloadGbytesPerSecond, " GB/s", "no copy")},
            {"launchDelay", "Launch delay",
             peaks.launchSeconds ? toQt(formatSeconds(*peaks.launchSeconds)) : "—"}};
}

QLabel* makeSelfTestLine(const std::optional<Result>& result) {
    QLabel* line =
        !result ? makeParagraph("In the self-test, a kernel writes a greeting.", "muted")
        : result->isOk()
            ? makeParagraph("✓ The device wrote “" + toQt(textOf(result->values, "text")) + "”", "good")
            : makeParagraph("Self-test " + toQt(troubleOf(*result)), "bad");
    line->setObjectName("selfTestResult");
    return line;
}

QLayout* makeTiles(const std::optional<Peaks>& peaks) {
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(10);
    int place = 0;
    for (const auto& [name, title, text] : tilesOf(peaks)) {
        auto* figure = new ElidedLabel("title");
        figure->setObjectName(name);
        figure->setText(text);
        QVBoxLayout* tile = makeColumn({makeLabel(title, "section"), figure});
        tile->setSpacing(0);
        grid->addLayout(tile, place / 3, place % 3);
        grid->setColumnStretch(place++ % 3, 1);
    }
    return grid;
}

} // namespace

PeaksPanel::PeaksPanel(Runner& runner)
    : batch_(runner), test_(makeButton("Self-test", "selfTest", [this] { start(selfTestPlan); })),
      measure_(makeButton(
          "Measure the peaks", "measurePeaks", [this] { batch_.isRunning() ? stop() : measure(); },
          "primary")),
      progress_(new QProgressBar), cards_(makeColumn({})) {
    QVBoxLayout* scrolled = makeColumn({nullptr});
    scrolled->insertLayout(0, cards_);
    QVBoxLayout* column = makeColumn({makeScrolling(scrolled)});
    column->insertLayout(0, makeRow({measure_, test_, progress_, nullptr,
                                     makeButton("Copy", "copyPeaks", [this] { copy(); })}));
    setLayout(column);
    connect(&batch_, &Batch::changed, this, &PeaksPanel::noteResults);
}

void PeaksPanel::setDevices(const std::vector<Device>& devices) {
    chosen_ = devices;
    std::erase_if(chosen_, std::not_fn(&Device::hasProbes));
    showCards();
}

void PeaksPanel::measure() {
    start(peaksPlan);
}

void PeaksPanel::start(Plan (*planFor)(const Device&)) {
    if (batch_.isRunning()) {
        return;
    }
    probed_ = chosen_;
    measuring_ = planFor == peaksPlan;
    std::vector<Plan> plans;
    std::ranges::transform(probed_, std::back_inserter(plans), planFor);
    batch_.start(plans);
}

void PeaksPanel::noteResults() {
    for (const Device& device : probed_) {
        std::vector<Result> results = batch_.results();
        std::erase_if(results, [&device](const Result& result) { return result.device != device.id; });
        if (results.empty()) {
            continue;
        }
        // Both plans start with the self-test.
        Findings& findings = findings_[{device.id, device.name}];
        findings.selfTest = results.front();
        if (measuring_) {
            const auto bad = std::find_if_not(results.begin() + 1, results.end(), std::mem_fn(&Result::isOk));
            findings.trouble = bad == results.end() ? "" : bad->algorithm + " " + troubleOf(*bad);
            findings.peaks = keepPeaks(device, results);
        }
    }
    showCards();
}

const PeaksPanel::Findings& PeaksPanel::findingsOf(const Device& device) {
    Findings& findings = findings_[{device.id, device.name}];
    if (!findings.peaks) {
        findings.peaks = rememberedPeaks(device);
    }
    return findings;
}

void PeaksPanel::showCards() {
    test_->setEnabled(!batch_.isRunning() && !chosen_.empty());
    measure_->setEnabled(batch_.isRunning() || !chosen_.empty());
    measure_->setText(batch_.isRunning() ? "Stop" : "Measure the peaks");
    progress_->setVisible(batch_.isRunning());
    progress_->setRange(0, static_cast<int>(batch_.pointCount()));
    progress_->setValue(static_cast<int>(batch_.results().size()));

    while (cards_->count() > 0) {
        delete cards_->itemAt(0)->widget();
    }
    for (const Device& device : chosen_) {
        const Findings& findings = findingsOf(device);
        auto* name = new ElidedLabel;
        name->setText(toQt(device.label));
        QVBoxLayout* card = makeColumn({name, makeSelfTestLine(findings.selfTest)});
        card->addLayout(makeTiles(findings.peaks));
        if (!findings.trouble.empty()) {
            card->addWidget(makeParagraph(toQt(findings.trouble), "bad"));
        }
        cards_->addWidget(makeCard(card));
    }
    if (chosen_.empty()) {
        cards_->addWidget(makeParagraph("Choose the host or an OpenCL device on the left.", "muted"));
    }
}

void PeaksPanel::copy() {
    QString text;
    for (const Device& device : chosen_) {
        for (const Tile& tile : tilesOf(findingsOf(device).peaks)) {
            text += toQt(device.id) + '\t' + tile.title + '\t' + tile.text + '\n';
        }
    }
    QGuiApplication::clipboard()->setText(text);
}

} // namespace speedlab
