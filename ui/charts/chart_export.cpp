#include "ui/charts/chart_export.h"

#include "core/base/errors.h"
#include "io/files/files.h"
#include "ui/charts/chart_plot.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <cmath>

namespace speedlab {
namespace {

/// Charts are designed at this size, and scaled to the one asked for.
constexpr QSizeF designSize(1100, 620);
constexpr int dotsPerInch = 96;

void paintChart(QPaintDevice& device, const std::vector<Result>& results, const ChartOptions& options) {
    Theme theme = Theme::light();
    const double across = options.width / designSize.width();
    const double down = options.height / designSize.height();
    theme.scale = std::min(std::sqrt(across * down), 1.3 * std::min(across, down));
    ChartModel chart = makeChart(results, options);
    std::erase_if(chart.series, [](const ChartSeries& series) { return series.isHidden; });
    ChartPlot plot(true);
    plot.show(std::move(chart), theme);
    plot.paint(device, {options.width, options.height});
}

QByteArray chartAsPdf(const std::vector<Result>& results, const ChartOptions& options) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter page(&buffer);
    page.setCreator("Speedlab");
    page.setResolution(dotsPerInch);
    page.setPageSize(QPageSize(QSizeF(options.width, options.height) / dotsPerInch, QPageSize::Inch, {},
                               QPageSize::ExactMatch));
    page.setPageMargins({});
    paintChart(page, results, options);
    return buffer.data();
}

QByteArray chartAsPng(const std::vector<Result>& results, const ChartOptions& options) {
    QBuffer buffer;
    if (!renderChart(results, options).save(&buffer, "PNG")) {
        throw Error("the chart could not be encoded as PNG");
    }
    return buffer.data();
}

} // namespace

QImage renderChart(const std::vector<Result>& results, const ChartOptions& options) {
    // With an alpha channel, text is smoothed in grey and not for one screen's coloured subpixels.
    QImage image(options.width, options.height, QImage::Format_ARGB32_Premultiplied);
    if (image.isNull()) {
        throw Error("there is no memory for a chart of {}x{}", options.width, options.height);
    }
    image.fill(Qt::white);
    paintChart(image, results, options);
    return std::move(image).convertToFormat(QImage::Format_RGB32);
}

QByteArray chartAsSvg(const std::vector<Result>& results, const ChartOptions& options) {
    QBuffer buffer;
    QSvgGenerator drawing;
    drawing.setOutputDevice(&buffer);
    drawing.setResolution(dotsPerInch);
    drawing.setSize({options.width, options.height});
    drawing.setViewBox(QRect(0, 0, options.width, options.height));
    drawing.setTitle("Speedlab chart");
    drawing.setDescription(QString::fromStdString(toText(options.kind)));
    paintChart(drawing, results, options);
    // Names of files, series and machines pass through Qt as they are.
    return withoutControls(QString::fromUtf8(buffer.data())).toUtf8();
}

void exportChart(const std::string& path, const std::vector<Result>& results, const ChartOptions& options) {
    const std::map<std::string, decltype(&chartAsSvg)> encoders{
        {".png", chartAsPng}, {".pdf", chartAsPdf}, {".svg", chartAsSvg}};
    const auto encoder = encoders.find(extensionOf(path));
    if (encoder == encoders.end()) {
        throw InputError("{}: the name of a chart must end in .png, .pdf or .svg", path);
    }
    writeAtomically(path, encoder->second(results, options).toStdString());
}

} // namespace speedlab
