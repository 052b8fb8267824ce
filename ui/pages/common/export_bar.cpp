#include "ui/pages/common/export_bar.h"

#include "core/base/errors.h"
#include "io/files/files.h"
#include "results/results_file.h"
#include "ui/charts/chart_dialogs.h"
#include "ui/controllers/settings.h"
#include "ui/pages/common/view_picture.h"
#include "ui/widgets/controls.h"

#include <QBuffer>
#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

#include <algorithm>

namespace speedlab {

ExportBar::ExportBar(Workbench& workbench, ChartView& chart, std::function<ResultSet()> figures)
    : report([&chart] { return Report{.sections = {{chart.results(), chart.options()}}}; }),
      workbench_(workbench), chart_(chart), figures_(std::move(figures)), menu_(new QMenu(this)) {
    QPushButton* png = makeButton("PNG", "exportPng", [this] { save("png"); });
    QPushButton* csv = makeButton("CSV", "exportCsv", [this] { save("csv"); });
    QPushButton* copy = makeButton("Copy", "copyChart", [this] { copyChart(); });
    QPushButton* more = makeButton("More", "more", {}, "menu");
    png->setToolTip("Save the tab in front as an image (Ctrl+S)");
    csv->setToolTip("Save every point for a spreadsheet");
    copy->setToolTip("Copy the tab in front as an image (Ctrl+C)");
    more->setMenu(menu_);
    setLayout(makeRow({png, csv, copy, more}));

    for (const auto& [title, extension] : {std::pair{"Save the chart as &PDF…", "pdf"},
                                           {"Save the chart as S&VG…", "svg"},
                                           {"Save a &report (HTML)…", "html"},
                                           {"Save the results (&JSON)…", "json"}}) {
        menu_->addAction(title, this, [this, chosen = extension] { save(chosen); })->setObjectName(extension);
    }
    menu_->addSeparator();
    menu_->addAction("&Title and series…", &chart, &ChartView::editLabels)->setObjectName("editLabels");
    menu_
        ->addAction("&Size of exported charts…", this,
                    [this] {
                        askChartSize(this, options(), [](const ChartOptions& sized) {
                            Settings().setValue("chartSize", QSize(sized.width, sized.height));
                        });
                    })
        ->setObjectName("chartSize");
    decimalComma_ = menu_->addAction("CSV with semicolons and &decimal commas", this,
                                     [](bool chosen) { Settings().setValue("decimalComma", chosen); });
    decimalComma_->setObjectName("decimalComma");
    decimalComma_->setCheckable(true);
    connect(menu_, &QMenu::aboutToShow, this,
            [this] { decimalComma_->setChecked(Settings().value("decimalComma").toBool()); });
}

ChartOptions ExportBar::options() const {
    ChartOptions options = chart_.options();
    const QSize size = Settings().value("chartSize").toSize();
    if (!size.isEmpty()) {
        options.width = size.width();
        options.height = size.height();
    }
    return options;
}

void ExportBar::setFrontView(QWidget* view, const QString& title) {
    frontView_ = view;
    frontTitle_ = title;
}

QImage ExportBar::frontPicture() const {
    return frontView_ == nullptr ? renderChart(chart_.results(), options()) : pictureOfView(*frontView_);
}

void ExportBar::save(const QString& extension) {
    if (chart_.results().empty()) {
        workbench_.tell("There are no results to save yet.");
        return;
    }
    QStringList filters{(frontView_ == nullptr ? "Chart" : frontTitle_) + " as an image (*.png)",
                        "Chart for print (*.pdf)",
                        "Chart as a drawing (*.svg)",
                        "Table (*.csv)",
                        "Results (*.json)",
                        "Report (*.html)"};
    std::ranges::stable_partition(
        filters, [&extension](const QString& filter) { return filter.contains("*." + extension); });
    const QString part = frontView_ != nullptr && extension == "png" ? '-' + frontTitle_.toLower()
                         : filters.front().startsWith("Chart") ? toQt("-" + toText(chart_.options().kind))
                                                               : "";
    const QString name =
        QString(toQt(chart_.results().front().algorithm) + part).replace('/', '-').replace(' ', '-');
    for (const QString& path : workbench_.chooseFiles(
             {FileRequest::Purpose::Save, "Save", filters.join(";;"), name + '.' + extension})) {
        if (workbench_.attempt([&] { write(path.toStdString()); })) {
            workbench_.tell("Saved " + path);
        }
    }
}

void ExportBar::write(const std::string& path) const {
    const std::string extension = extensionOf(path);
    if (extension == ".csv") {
        writeAtomically(path, resultsToCsv(figures_().results, Settings().value("decimalComma").toBool()
                                                                   ? CsvStyle::DecimalComma
                                                                   : CsvStyle::Plain));
    } else if (extension == ".json") {
        writeAtomically(path, resultsToJson(figures_()));
    } else if (extension == ".html") {
        const Report content = report();
        exportReport(path, content.title, figures_().origins, content.sections, content.summaries);
    } else if (extension == ".png" && frontView_ != nullptr) {
        QBuffer buffer;
        if (!frontPicture().save(&buffer, "PNG")) {
            throw Error("the picture could not be encoded as PNG");
        }
        writeAtomically(path, buffer.data().toStdString());
    } else {
        exportChart(path, chart_.results(), options());
    }
}

void ExportBar::copyChart() {
    if (!chart_.results().empty() &&
        workbench_.attempt([this] { QGuiApplication::clipboard()->setImage(frontPicture()); })) {
        workbench_.tell((frontView_ == nullptr ? "The chart" : "The " + frontTitle_ + " tab") +
                        " is on the clipboard.");
    }
}

} // namespace speedlab
