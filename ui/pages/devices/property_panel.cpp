#include "ui/pages/devices/property_panel.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QCheckBox>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLineEdit>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTreeView>

namespace speedlab {
namespace {

/// Wraps long values, such as lists of extensions, and tints the rows that differ.
class PropertyDelegate : public QStyledItemDelegate {
public:
    explicit PropertyDelegate(QTreeView* view) : QStyledItemDelegate(view), view_(view) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        if (!index.parent().isValid()) {
            return {1, 2 * option.fontMetrics.height() + 4};
        }
        const QRect room = QRect(0, 0, view_->columnWidth(index.column()), 1).marginsRemoved(padding);
        return option.fontMetrics.boundingRect(room, flags, textOf(index)).marginsAdded(padding).size();
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const Theme& theme = Theme::current();
        const bool isGroup = !index.parent().isValid();
        const bool differs = index.data(PropertyModel::differsRole).toBool();
        const bool isLabel = index.column() == 0;
        painter->save();
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->fillRect(option.rect, theme.accentWash);
        } else if (differs) {
            painter->fillRect(option.rect, QColor(0xf0, 0xb3, 0x52, 36));
        }
        if (differs && isLabel) {
            painter->fillRect(QRect(option.rect.topLeft(), QSize(3, option.rect.height())), theme.warning);
        }
        painter->setPen(theme.grid);
        painter->drawLine(option.rect.bottomLeft(), option.rect.bottomRight());
        QFont font = option.font;
        font.setBold(isGroup);
        painter->setFont(font);
        painter->setPen(isGroup ? theme.accent : isLabel ? theme.muted : theme.text);
        painter->drawText(option.rect.marginsRemoved(padding), isGroup ? Qt::AlignBottom : flags,
                          textOf(index));
        painter->restore();
    }

private:
    static constexpr QMargins padding{12, 5, 8, 5};
    static constexpr int flags = Qt::AlignTop | Qt::TextWordWrap;

    /// A long name may break after an underscore.
    static QString textOf(const QModelIndex& index) {
        return index.data().toString().replace('_', "_\u200b");
    }

    QTreeView* view_;
};

} // namespace

PropertyPanel::PropertyPanel()
    : view_(new QTreeView), differences_(new QCheckBox("Differences only")), count_(makeLabel({}, "muted")) {
    auto* search = new QLineEdit;
    search->setObjectName("search");
    search->setAccessibleName("Search the properties");
    search->setPlaceholderText("Search: memory, work-group, fp64…");
    search->setClearButtonEnabled(true);
    differences_->setObjectName("differencesOnly");
    differences_->hide();
    count_->setObjectName("propertyCount");
    view_->setObjectName("properties");
    view_->setAccessibleName("Properties");
    view_->setModel(&model_);
    view_->setItemDelegate(new PropertyDelegate(view_));
    view_->setIndentation(0);
    view_->setItemsExpandable(false);
    view_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    view_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    view_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    view_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    view_->header()->setSectionResizeMode(QHeaderView::Stretch);
    view_->header()->setSectionsMovable(false);
    view_->header()->setMinimumSectionSize(150);
    view_->header()->setStyleSheet("QHeaderView::section { padding-left: 12px; }");

    QPushButton* copyButton = makeButton("Copy", "copyProperties", [this] { copy(); });
    copyButton->setToolTip("The selected rows, or all that are shown");
    QVBoxLayout* column = makeColumn({view_});
    column->insertLayout(0, makeRow({search, count_, differences_, copyButton}));
    setLayout(column);

    connect(search, &QLineEdit::textChanged, this, [this](const QString& words) {
        model_.setSearch(words);
        arrange();
    });
    connect(differences_, &QCheckBox::toggled, this, [this](bool only) {
        model_.setDifferencesOnly(only);
        arrange();
    });
    connect(view_->header(), &QHeaderView::sectionResized, view_, &QTreeView::doItemsLayout,
            Qt::QueuedConnection);
}

void PropertyPanel::setSheets(const std::vector<PropertySheet>& sheets) {
    differences_->setVisible(sheets.size() > 1);
    differences_->setChecked(differences_->isChecked() && sheets.size() > 1);
    model_.setSheets(sheets);
    arrange();
}

void PropertyPanel::arrange() {
    int count = 0;
    for (int group = 0; group < model_.rowCount(); ++group) {
        view_->setFirstColumnSpanned(group, {}, true);
        count += model_.rowCount(model_.index(group, 0));
    }
    view_->expandAll();
    count_->setText(count == 1 ? "1 property" : QString("%1 properties").arg(count));
}

void PropertyPanel::copy() {
    QGuiApplication::clipboard()->setText(model_.toText(view_->selectionModel()->selectedRows()));
}

} // namespace speedlab
