#include "ui/help/manual_window.h"

#include "core/base/lists.h"
#include "ui/help/manual_view.h"
#include "ui/widgets/controls.h"

#include <QDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QShortcut>

namespace speedlab {

ManualWindow::ManualWindow(QWidget* parent)
    : QWidget(parent, Qt::Window), search_(new QLineEdit), contents_(new QListWidget), view_(new ManualView) {
    setObjectName("manual");
    setWindowTitle("Speedlab's manual");
    search_->setObjectName("manualSearch");
    search_->setPlaceholderText("Search");
    search_->setToolTip("Lists the pages that have these words. Enter goes to the next place.");
    search_->setClearButtonEnabled(true);
    contents_->setObjectName("manualContents");
    contents_->setAccessibleName("Contents");
    contents_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    listPages();
    QPushButton* back = makeButton("Back", "manualBack", [this] { view_->goBack(); });
    back->setShortcut(QKeySequence::Back);

    QVBoxLayout* side = makeColumn({contents_});
    side->insertLayout(0, makeRow({back, search_}));
    QHBoxLayout* whole = makeRow({});
    whole->addLayout(side, 1);
    whole->addWidget(view_, 3);
    whole->setContentsMargins(12, 12, 12, 12);
    setLayout(whole);
    resize(QSize(1120, 800).boundedTo(parent->size() * 0.92));

    connect(new QShortcut(Qt::Key_Escape, this), &QShortcut::activated, this, &QWidget::close);
    connect(new QShortcut(QKeySequence::Find, this), &QShortcut::activated, this,
            [this] { search_->setFocus(); });
    connect(search_, &QLineEdit::textChanged, this, &ManualWindow::search);
    connect(search_, &QLineEdit::returnPressed, this, &ManualWindow::findNext);
    connect(contents_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item != nullptr && view_->open(item->data(Qt::UserRole).toString())) {
            view_->find(search_->text());
        }
    });
    connect(view_, &ManualView::opened, this, [this, back](const QString& place, bool canGoBack) {
        back->setEnabled(canGoBack);
        const QSignalBlocker quiet(contents_);
        const QModelIndexList entries =
            contents_->model()->match(contents_->model()->index(0, 0), Qt::UserRole,
                                      place == keysPlace ? place : view_->page(), 1, Qt::MatchExactly);
        contents_->setCurrentIndex(entries.value(0));
    });
}

void ManualWindow::listPages() {
    // In the order of the front page's own table, with each algorithm after their overview.
    const QString table = manualText("README.md").section("## The manual", 1);
    const auto isAlgorithm = [](const QString& page) {
        return page.startsWith("docs/algorithms/") && !page.endsWith("README.md");
    };
    QStringList pages = manualPages();
    sortBy(pages, [&](const QString& page) {
        const qsizetype place = table.indexOf('(' + (isAlgorithm(page) ? "docs/algorithms/README.md" : page));
        return page == "README.md" ? -1 : place < 0 ? table.size() : place;
    });
    const auto add = [this](const QString& title, const QString& place) {
        (new QListWidgetItem(title, contents_))->setData(Qt::UserRole, place);
    };
    add("Keys", keysPlace);
    for (const QString& page : pages) {
        add((isAlgorithm(page) ? "      " : "") + manualText(page).section('\n', 0, 0).mid(2).remove('`'),
            page);
    }
}

void ManualWindow::open(const QString& place) {
    show();
    raise();
    activateWindow();
    contents_->doItemsLayout();
    search_->clear();
    view_->open(place);
    view_->setFocus();
}

void ManualWindow::search() {
    const QString words = search_->text().simplified();
    for (int row = 0; row < contents_->count(); ++row) {
        const QString text = manualText(contents_->item(row)->data(Qt::UserRole).toString());
        contents_->setRowHidden(row, !text.simplified().contains(words, Qt::CaseInsensitive));
    }
}

void ManualWindow::findNext() {
    if (search_->text().isEmpty() || view_->find(search_->text())) {
        return;
    }
    const int start = contents_->currentRow();
    for (int step = 1; step <= contents_->count(); ++step) {
        if (const int row = (start + step) % contents_->count(); !contents_->isRowHidden(row)) {
            contents_->setCurrentRow(-1);
            contents_->setCurrentRow(row);
            return;
        }
    }
}

void showAbout(QWidget* parent) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setObjectName("about");
    dialog->setWindowTitle("About Speedlab");
    auto* licences = new ManualView;
    licences->open("docs/licences.md");
    QVBoxLayout* column = makeColumn(
        {makeLabel("Speedlab " SPEEDLAB_VERSION, "title"),
         makeLabel(QString("A workbench for OpenCL speedups, running on Qt %1.").arg(qVersion()), "muted"),
         licences});
    column->addLayout(makeRow({nullptr, makeButton("Close", "closeAbout", [dialog] { dialog->accept(); })}));
    column->setContentsMargins(12, 12, 12, 12);
    dialog->setLayout(column);
    dialog->resize(QSize(820, 720).boundedTo(parent->size() * 0.92));
    dialog->open();
}

} // namespace speedlab
