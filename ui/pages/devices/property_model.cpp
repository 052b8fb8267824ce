#include "ui/pages/devices/property_model.h"

#include <algorithm>

namespace speedlab {
namespace {

struct Row {
    Property property;
    /// By sheet; empty where it lacks the property.
    std::vector<std::optional<Property>> cells;
};

/// In the order in which they first appear.
std::vector<Row> rowsOf(const std::vector<PropertySheet>& sheets) {
    std::vector<Row> rows;
    std::map<std::string, std::size_t> places;
    for (std::size_t column = 0; column < sheets.size(); ++column) {
        for (const Property& property : sheets[column].properties) {
            const auto [place, isNew] = places.try_emplace(property.name, rows.size());
            if (isNew) {
                rows.push_back({property, std::vector<std::optional<Property>>(sheets.size())});
            }
            rows[place->second].cells[column] = property;
        }
    }
    return rows;
}

QString firstOf(const std::string& text, const std::string& otherwise) {
    return QString::fromStdString(text.empty() ? otherwise : text);
}

QList<QStandardItem*> itemsOf(const Row& row) {
    const bool differs = std::ranges::any_of(row.cells, [&row](const std::optional<Property>& cell) {
        return !cell || cell->value != row.property.value;
    });
    QList<QStandardItem*> items{new QStandardItem(firstOf(row.property.label, row.property.name))};
    for (const std::optional<Property>& cell : row.cells) {
        items << new QStandardItem(cell ? firstOf(cell->text, toText(cell->value)) : "—");
    }
    const QString name = QString::fromStdString(row.property.name);
    for (QStandardItem* item : items) {
        item->setData(differs, PropertyModel::differsRole);
        item->setData(name, PropertyModel::nameRole);
        item->setToolTip("<p>" + name.toHtmlEscaped() + "</p>");
    }
    return items;
}

Property overview(const std::string& label, const std::string& text) {
    return {label, text, "Overview", label, text};
}

} // namespace

PropertySheet sheetOf(const Device& device) {
    PropertySheet sheet{QString::fromStdString(device.label),
                        {overview("Label", device.label), overview("Id", device.id),
                         overview("Driver's name for it", device.name), overview("Kind", device.type)}};
    for (const Property& property : {overview("Platform", device.platform), overview("Driver", device.driver),
                                     overview("Double precision", device.hasF64 ? "yes" : "no")}) {
        if (!property.text.empty()) {
            sheet.properties.push_back(property);
        }
    }
    sheet.properties.insert(sheet.properties.end(), device.properties.begin(), device.properties.end());
    return sheet;
}

PropertySheet sheetOf(const Platform& platform) {
    PropertySheet sheet{QString::fromStdString(platform.id),
                        {overview("Name", platform.name), overview("Driver file", platform.source)}};
    sheet.properties.insert(sheet.properties.end(), platform.properties.begin(), platform.properties.end());
    return sheet;
}

PropertyModel::PropertyModel(QObject* parent) : QSortFilterProxyModel(parent) {
    setRecursiveFilteringEnabled(true);
    QSortFilterProxyModel::setSourceModel(&table_);
}

void PropertyModel::setSheets(const std::vector<PropertySheet>& sheets) {
    table_.clear();
    QStringList titles{"Property"};
    for (const PropertySheet& sheet : sheets) {
        titles << sheet.title;
    }
    table_.setHorizontalHeaderLabels(titles);

    QList<QStandardItem*> groups;
    for (const Row& row : rowsOf(sheets)) {
        const QString title = firstOf(row.property.group, "Other");
        auto group = std::ranges::find(groups, title, &QStandardItem::text);
        if (group == groups.end()) {
            group = groups.insert(groups.cend(), new QStandardItem(title));
        }
        (*group)->appendRow(itemsOf(row));
    }
    for (QStandardItem* group : groups) {
        table_.appendRow(group);
    }
}

void PropertyModel::setSearch(const QString& words) {
    words_ = words.split(' ', Qt::SkipEmptyParts);
    invalidate();
}

void PropertyModel::setDifferencesOnly(bool only) {
    differencesOnly_ = only;
    invalidate();
}

bool PropertyModel::filterAcceptsRow(int row, const QModelIndex& group) const {
    const QModelIndex first = table_.index(row, 0, group);
    if (!group.isValid() || (differencesOnly_ && !first.data(differsRole).toBool())) {
        return false;
    }
    QStringList texts{group.data().toString(), first.data(nameRole).toString()};
    for (int column = 0; column < table_.columnCount(group); ++column) {
        texts << first.siblingAtColumn(column).data().toString();
    }
    const QString all = texts.join('\n');
    return std::ranges::all_of(
        words_, [&all](const QString& word) { return all.contains(word, Qt::CaseInsensitive); });
}

QString PropertyModel::toText(const QModelIndexList& only) const {
    QString text;
    for (int groupRow = 0; groupRow < rowCount(); ++groupRow) {
        const QModelIndex group = index(groupRow, 0);
        for (int row = 0; row < rowCount(group); ++row) {
            if (!only.isEmpty() && !only.contains(group) && !only.contains(index(row, 0, group))) {
                continue;
            }
            QStringList cells;
            for (int column = 0; column < columnCount(group); ++column) {
                cells << index(row, column, group).data().toString().simplified();
            }
            text += cells.join('\t') + '\n';
        }
    }
    return text;
}

} // namespace speedlab

#include "moc_property_model.cpp"
