#include "ui/pages/kernels/curve_panel.h"

#include "core/base/text.h"
#include "execution/kernel_review.h"
#include "explanation/presentation.h"
#include "report/comparison.h"
#include "ui/charts/chart_view.h"
#include "ui/pages/kernels/kernel_lab.h"
#include "ui/widgets/controls.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QProgressBar>
#include <QTabBar>

namespace speedlab {
namespace {

constexpr std::array kinds{std::pair{"Rate", ChartKind::Rate}, std::pair{"Time", ChartKind::Time},
                           std::pair{"Speedup", ChartKind::Speedup}};

/// With one device, its name would only fill the legend.
std::map<std::string, std::string> namesOf(const std::vector<Result>& curves) {
    const bool oneDevice = std::ranges::all_of(
        curves, [&curves](const Result& row) { return row.device == curves.front().device; });
    std::map<std::string, std::string> names;
    for (const Result& row : curves) {
        names[seriesKeyOf(row)] = oneDevice ? row.variant : deviceLabelOf(row) + " · " + row.variant;
    }
    return names;
}

std::string successOf(const Result& last, const std::vector<Result>& curves) {
    std::string text = fmt::format("✓ {} gives right answers, and takes {} at size {}.", last.variant,
                                   formatSeconds(*last.computeSeconds), last.size);
    const auto compared = std::find_if(curves.rbegin(), curves.rend(), [&last](const Result& row) {
        return row.series() == last.series() && row.speedup && row.baseline != row.series();
    });
    if (compared != curves.rend()) {
        text += fmt::format(" At {} its speedup over {} is {}×.", compared->size,
                            compared->baseline.substr(compared->baseline.find('/') + 1),
                            formatFigure(*compared->speedup));
    }
    if (const std::string gap = raceCheckGap(last); !gap.empty()) {
        text += " But " + gap + ".";
    }
    return text;
}

std::string warningLinesOf(const Result& result) {
    std::string lines;
    for (const std::string& warning : result.warnings) {
        lines += "\nWarning: " + warning + ".";
    }
    return lines;
}

} // namespace

CurvePanel::CurvePanel()
    : chart_(new ChartView), progress_(new QProgressBar), status_(makeParagraph()),
      resources_(makeParagraph({}, "muted")) {
    auto* tabs = new QTabBar;
    for (const auto& [title, kind] : kinds) {
        tabs->addTab(title);
    }
    chart_->setKind(kinds.front().second);
    chart_->setPlaceholder("Each run adds a curve here.");
    status_->setObjectName("status");
    resources_->setObjectName("resources");
    progress_->hide();
    QWidget* message = makeScrolling(makeColumn({progress_, status_, resources_, nullptr}));
    QFrame* card = makeCard(makeColumn({chart_}));
    card->layout()->setContentsMargins(4, 4, 4, 4);
    message->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    QVBoxLayout* column = makeColumn({});
    setLayout(column);
    column->addLayout(
        makeRow({tabs, nullptr, makeButton("Clear", "clearCurves", [this] { emit clearRequested(); })}));
    column->addWidget(card, 4);
    column->addWidget(message, 1);
    connect(tabs, &QTabBar::currentChanged, this, [this](int tab) { chart_->setKind(kinds.at(tab).second); });
}

void CurvePanel::setCurves(const std::vector<Result>& curves) {
    chart_->setResults(curves);
    ChartOptions options = chart_->options();
    options.seriesNames = namesOf(curves);
    // New options are drawn at once, which must not happen for every point.
    if (options.seriesNames != chart_->options().seriesNames) {
        chart_->setOptions(options);
    }
}

void CurvePanel::showStatus(const QString& text, const char* role) {
    progress_->hide();
    resources_->hide();
    status_->setText(text);
    setRole(status_, role);
}

void CurvePanel::showActivity(const Activity& activity) {
    if (activity.phase == "tuning") {
        status_->setText(toQt(fmt::format("Tuning at size {}: {} candidates tried, about {:.0f} s left…",
                                          activity.size, activity.index, activity.secondsLeft)));
        progress_->setValue(qRound(100 * (1 - activity.secondsLeft / KernelLab::searchSeconds)));
    } else {
        status_->setText(toQt(activity.phase == "reviewing"
                                  ? activity.series + ": trying other sizes, and looking for races…"
                                  : fmt::format("{} at size {}…", activity.series, activity.size)));
        progress_->setValue(static_cast<int>(100 * activity.index / activity.count));
    }
    progress_->show();
}

void CurvePanel::showOutcome(const Point& point) {
    const Result& result = point.result;
    if (result.isOk() && !result.warnings.empty()) {
        showStatus(toQt(fmt::format("{} passed at the timed sizes, but it has a fault.{}", result.variant,
                                    warningLinesOf(result))),
                   "warning");
    } else if (result.isOk()) {
        showStatus(toQt(successOf(result, chart_->results())), "good");
    } else if (result.status == Status::Cancelled) {
        showStatus("Stopped.", "muted");
    } else {
        showStatus(toQt(fmt::format("{} at size {}: {}{}", toText(result.status), result.size, result.message,
                                    warningLinesOf(result))),
                   result.status == Status::Skipped ? "warning" : "bad");
    }
    QStringList lines;
    for (const KernelResources& kernel : point.kernels) {
        lines << toQt(toText(kernel) + ".");
    }
    resources_->setText(lines.join('\n'));
    resources_->setVisible(!lines.empty());
}

bool CurvePanel::copy() const {
    if (!chart_->results().empty()) {
        QGuiApplication::clipboard()->setImage(renderChart(chart_->results(), chart_->options()));
    }
    return !chart_->results().empty();
}

} // namespace speedlab

#include "moc_curve_panel.cpp"
