#include "ui/charts/chart_dialogs.h"

#include "report/charts/chart_model.h"
#include "ui/widgets/controls.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QSpinBox>

namespace speedlab {
namespace {

QLineEdit* makeNameField(const std::string& own, const QString& automatic, const char* name) {
    auto* field = new QLineEdit(toQt(own));
    field->setObjectName(name);
    field->setPlaceholderText(automatic);
    field->setMinimumWidth(420);
    return field;
}

QSpinBox* makeSideField(int pixels, const char* name) {
    auto* field = new QSpinBox;
    field->setObjectName(name);
    field->setRange(200, 16384);
    field->setSuffix(" pixels");
    field->setValue(pixels);
    return field;
}

} // namespace

void askChartLabels(QWidget* parent, const std::vector<Result>& results, const ChartOptions& options,
                    const ApplyOptions& apply) {
    struct Row {
        std::string key;
        QCheckBox* shown;
        QLineEdit* name;
    };
    const ChartModel automatic = makeChart(results, {.kind = options.kind, .published = options.published});
    auto* form = new QFormLayout;
    QLineEdit* title = makeNameField(options.title, automatic.title, "chartTitle");
    form->addRow("&Title", title);
    std::vector<Row> rows;
    for (const ChartSeries& series : automatic.series) {
        const auto own = options.seriesNames.find(series.key);
        const Row& row = rows.emplace_back(Row{
            series.key, new QCheckBox("Show"),
            makeNameField(own == options.seriesNames.end() ? "" : own->second, series.label, "seriesName")});
        row.shown->setChecked(!options.hidden.contains(series.key));
        form->addRow(row.shown, row.name);
    }
    openDialog(parent, "Title and series", form, [=] {
        ChartOptions edited = options;
        edited.title = title->text().trimmed().toStdString();
        for (const Row& row : rows) {
            edited.seriesNames.erase(row.key);
            edited.hidden.erase(row.key);
            if (const QString name = row.name->text().trimmed(); !name.isEmpty()) {
                edited.seriesNames[row.key] = name.toStdString();
            }
            if (!row.shown->isChecked()) {
                edited.hidden.insert(row.key);
            }
        }
        apply(edited);
    });
}

void askChartSize(QWidget* parent, const ChartOptions& options, const ApplyOptions& apply) {
    auto* form = new QFormLayout;
    QSpinBox* width = makeSideField(options.width, "chartWidth");
    QSpinBox* height = makeSideField(options.height, "chartHeight");
    form->addRow("&Width", width);
    form->addRow("&Height", height);
    openDialog(parent, "Size of exported charts", form, [=] {
        ChartOptions edited = options;
        edited.width = width->value();
        edited.height = height->value();
        apply(edited);
    });
}

} // namespace speedlab
