#include "ui/pages/kernels/explain/warp_panel.h"

#include "explanation/presentation.h"
#include "ui/pages/kernels/explain/warp_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/elided_label.h"
#include "ui/widgets/series_picker.h"

#include <algorithm>

namespace speedlab {

WarpPanel::WarpPanel()
    : sites_(makeChoice("access", 24)), cost_(new ElidedLabel("title")), frequency_(makeLabel({}, "muted")),
      next_(makeButton("Next", "nextPattern",
                       [this] { showPattern((pattern_ + 1) % current().patterns.size()); })),
      view_(new WarpView), remedy_(makeParagraph({}, "warning")) {
    sites_->setAccessibleName("The access to draw");
    cost_->setObjectName("accessCost");
    remedy_->setObjectName("accessHint");
    next_->setToolTip("The warps' accesses here differ. This draws the next kind.");
    QHBoxLayout* top = makeRow({sites_, cost_, frequency_, next_});
    top->setStretch(1, 1);
    QVBoxLayout* column = makeColumn({view_, remedy_});
    column->insertLayout(0, top);
    column->setSpacing(6);
    setLayout(column);
    connect(sites_, &QComboBox::currentIndexChanged, this, &WarpPanel::showCurrentSite);
}

void WarpPanel::setCounts(const Counts& counts, const std::string& file) {
    {
        const QSignalBlocker quiet(sites_);
        counts_ = counts;
        sites_->clear();
        std::map<QString, int> repeats;
        for (std::size_t index = 0; index < counts.trace.sites.size(); ++index) {
            const AccessSite& site = counts.trace.sites[index].site;
            const QString text =
                toQt(fmt::format("{}{}: {}", site.place.file == file ? "line " : site.place.file + ":",
                                 site.place.line, nameOf(site)));
            if (!counts.trace.sites[index].patterns.empty()) {
                const int repeat = ++repeats[text];
                sites_->addItem(repeat == 1 ? text : QString("%1 (%2)").arg(text).arg(repeat),
                                static_cast<qulonglong>(index));
            }
        }
        sites_->setCurrentIndex(-1);
    }
    if (!showCostliest([&file](const SourceLine& place) { return place.file == file; })) {
        showCostliest([](const SourceLine&) { return true; });
    }
}

bool WarpPanel::isEmpty() const {
    return sites_->count() == 0;
}

const SiteCounts& WarpPanel::current() const {
    return counts_.trace.sites[sites_->currentData().toULongLong()];
}

SourceLine WarpPanel::place() const {
    return sites_->currentIndex() < 0 ? SourceLine{} : current().site.place;
}

bool WarpPanel::showCostliest(const std::function<bool(const SourceLine&)>& isEligible) {
    const std::vector<SiteCounts>& sites = counts_.trace.sites;
    std::optional<std::size_t> best;
    const auto rankOf = [&](std::size_t site) {
        return std::pair(std::ranges::count(counts_.hints, site, &Hint::site) != 0, sites[site].cost);
    };
    for (std::size_t site = 0; site < sites.size(); ++site) {
        if (isEligible(sites[site].site.place) && !sites[site].patterns.empty() &&
            (!best || rankOf(site) > rankOf(*best))) {
            best = site;
        }
    }
    if (best) {
        showSite(*best);
    }
    return best.has_value();
}

bool WarpPanel::showLine(const SourceLine& place) {
    return place == this->place() ||
           showCostliest([&place](const SourceLine& other) { return other == place; });
}

void WarpPanel::showSite(std::size_t site) {
    if (const int index = sites_->findData(static_cast<qulonglong>(site)); index >= 0) {
        sites_->setCurrentIndex(index);
    }
}

void WarpPanel::showCurrentSite() {
    const std::vector<AccessPattern>& patterns = current().patterns;
    const auto costliest = std::ranges::max_element(
        patterns, {}, [](const AccessPattern& pattern) { return pattern.cost * pattern.occurrences; });
    showPattern(static_cast<std::size_t>(costliest - patterns.begin()));
    const auto hint = std::ranges::find(counts_.hints, sites_->currentData().toULongLong(), &Hint::site);
    remedy_->setText(hint != counts_.hints.end() ? toQt(hint->description + " " + hint->remedy) : "");
    remedy_->setVisible(hint != counts_.hints.end());
    emit placeChanged();
}

void WarpPanel::showPattern(std::size_t index) {
    pattern_ = index;
    const SiteCounts& counts = current();
    const AccessPattern& pattern = counts.patterns[index];
    cost_->setText(toQt(costText(counts.site, pattern.access)));
    frequency_->setText(QString("%1 of %2 accesses").arg(pattern.occurrences).arg(counts.accesses));
    frequency_->setVisible(counts.patterns.size() > 1);
    next_->setVisible(counts.patterns.size() > 1);
    view_->setAccess(counts.site.space, pattern.access);
    view_->setAccessibleName(cost_->text());
}

} // namespace speedlab

#include "moc_warp_panel.cpp"
