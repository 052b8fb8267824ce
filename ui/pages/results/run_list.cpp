#include "ui/pages/results/run_list.h"

#include "comparing/references.h"
#include "results/results_file.h"
#include "ui/controllers/file_paths.h"
#include "ui/pages/results/overlay.h"
#include "ui/widgets/controls.h"

#include <QFileInfo>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QStyledItemDelegate>

#include <utility>

namespace speedlab {
namespace {

/// A run's title, and its date more quietly below.
class TwoLines : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return {1, 2 * option.fontMetrics.height() + 14};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->fillRect(option.rect, option.palette.highlight());
        }
        if (option.state.testFlag(QStyle::State_HasFocus)) {
            painter->fillRect(QRect(option.rect.topLeft(), QSize(3, option.rect.height())),
                              option.palette.link());
        }
        const QRect box = option.rect.adjusted(9, 6, -6, -6);
        painter->setPen(option.palette.text().color());
        painter->drawText(
            box, Qt::AlignTop,
            option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, box.width()));
        painter->setPen(option.palette.placeholderText().color());
        painter->drawText(box, Qt::AlignBottom, index.data(Qt::UserRole).toString());
    }
};

/// Null for a user's file.
const Reference* referenceAt(const QString& path) {
    const auto found = std::ranges::find(references(), pathFromQt(path), &Reference::path);
    return found == references().end() ? nullptr : &*found;
}

} // namespace

RunList::RunList(Workbench& workbench) : workbench_(workbench) {
    setObjectName("runs");
    setAccessibleName("Saved runs");
    setSelectionMode(ExtendedSelection);
    setUniformItemSizes(true);
    setItemDelegate(new TwoLines(this));
    connect(this, &QListWidget::itemSelectionChanged, this, &RunList::announce);
    connect(this, &QListWidget::itemDoubleClicked, this, &RunList::askToRename);
    connect(&workbench.history(), &History::changed, this, [this] {
        if (isInFront_) {
            reload();
        }
    });
}

void RunList::setInFront(bool inFront) {
    isInFront_ = inFront;
    if (inFront) {
        reload();
    }
}

void RunList::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_F2) {
        askToRename();
    } else if (event->key() == Qt::Key_Delete) {
        askToDelete();
    } else {
        QListWidget::keyPressEvent(event);
    }
}

std::vector<History::Entry> RunList::selected() const {
    std::vector<History::Entry> chosen;
    for (int row = count() - 1; row >= 0; --row) {
        if (item(row)->isSelected()) {
            chosen.push_back(entries_[static_cast<std::size_t>(row)]);
        }
    }
    return chosen;
}

void RunList::reload() {
    QStringList wanted = arriving_;
    for (const History::Entry& entry : selected()) {
        wanted << entry.id;
    }
    QSignalBlocker quiet(this);
    clear();
    entries_ = workbench_.history().entries();
    for (const History::Entry& entry : entries_) {
        auto* added = new QListWidgetItem(entry.title, this);
        added->setData(Qt::UserRole, entry.date.toString("d MMM yyyy, HH:mm"));
        added->setToolTip(plainTip(entry.title));
        if (wanted.contains(entry.id)) {
            setCurrentItem(added, QItemSelectionModel::Select);
            arriving_.removeAll(entry.id);
        }
    }
    if (selectedItems().empty() && arriving_.empty()) {
        setCurrentRow(0);
    }
    quiet.unblock();
    announce();
}

void RunList::announce() {
    QStringList state{QString::number(entries_.empty() ? 0 : 1)};
    for (const History::Entry& entry : selected()) {
        state << entry.path + QString::number(QFileInfo(entry.path).size());
    }
    if (std::exchange(announced_, state) != state) {
        emit choiceChanged();
    }
}

void RunList::import(const QStringList& paths, bool overlays) {
    struct Arrival {
        QString title;
        ResultSet set;
        QString id;
    };
    const auto arrivals = std::make_shared<std::vector<Arrival>>();
    const auto read = [&workbench = workbench_, paths, arrivals] {
        for (const QString& path : paths) {
            workbench.attempt([&] {
                const Reference* reference = referenceAt(path);
                Arrival arrival{reference == nullptr ? QFileInfo(path).completeBaseName()
                                                     : toQt(reference->machine.label),
                                loadResults(pathFromQt(path)),
                                {}};
                arrival.id = findCopy(workbench.history().entries(), arrival.title, arrival.set);
                arrivals->push_back(std::move(arrival));
                if (reference == nullptr) {
                    emit workbench.fileOpened(path);
                }
            });
        }
    };
    workbench_.inBackground(this, read, [this, arrivals, overlays] {
        for (const Arrival& arrival : *arrivals) {
            arriving_ << (arrival.id.isEmpty() ? workbench_.history().import(arrival.title, arrival.set)
                                               : arrival.id);
        }
        if (!overlays && !arrivals->empty()) {
            clearSelection();
        }
        reload();
    });
}

void RunList::select(const QStringList& ids) {
    arriving_ = ids;
    const QSignalBlocker quiet(this);
    clearSelection();
    QMetaObject::invokeMethod(this, &RunList::reload, Qt::QueuedConnection);
}

void RunList::askToRename() {
    if (const std::vector<History::Entry> chosen = selected(); chosen.size() == 1) {
        auto* name = new QLineEdit(chosen.front().title);
        name->setObjectName("runTitle");
        name->setMinimumWidth(380);
        name->selectAll();
        openDialog(this, "Rename the run", makeColumn({name}), [this, name, id = chosen.front().id] {
            if (!name->text().trimmed().isEmpty()) {
                workbench_.history().rename(id, name->text());
            }
        });
    }
}

void RunList::askToDelete() {
    if (const std::vector<History::Entry> chosen = selected(); !chosen.empty()) {
        const QString what = chosen.size() == 1 ? "“" + chosen.front().title + "”"
                                                : QString("these %1 runs").arg(chosen.size());
        openDialog(this, "Delete", makeColumn({makeLabel("Delete " + what + " for good?")}), [this, chosen] {
            for (const History::Entry& entry : chosen) {
                workbench_.history().remove(entry.id);
            }
        });
    }
}

} // namespace speedlab

#include "moc_run_list.cpp"
