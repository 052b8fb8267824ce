#include "ui/widgets/controls.h"

#include <QDialog>
#include <QKeyEvent>
#include <QScrollArea>
#include <QStyle>
#include <QTabBar>

namespace speedlab {
namespace {

template <typename Layout>
Layout* lineUp(std::initializer_list<QWidget*> widgets) {
    auto* layout = new Layout;
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(8);
    for (QWidget* widget : widgets) {
        if (widget == nullptr) {
            layout->addStretch(1);
        } else {
            layout->addWidget(widget);
        }
    }
    return layout;
}

/// Fields pass Enter on to their parents once they have taken in what was typed.
class EnterFilter : public QObject {
public:
    EnterFilter(QWidget* field, std::function<void()> action) : QObject(field), action_(std::move(action)) {
        field->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        if (key != Qt::Key_Return && key != Qt::Key_Enter) {
            return false;
        }
        action_();
        return true;
    }

private:
    std::function<void()> action_;
};

} // namespace

void setRole(QWidget* widget, const char* role) {
    widget->setProperty("role", role);
    if (widget->testAttribute(Qt::WA_WState_Polished)) {
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
    }
}

QLabel* makeLabel(const QString& text, const char* role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    setRole(label, role);
    return label;
}

QLabel* makeParagraph(const QString& text, const char* role) {
    QLabel* label = makeLabel(text, role);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // One long word, such as a path, must not widen the window.
    label->setMinimumWidth(1);
    return label;
}

QPushButton* makeButton(const QString& text, const char* name, const std::function<void()>& onClick,
                        const char* role) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    setRole(button, role);
    if (onClick) {
        QObject::connect(button, &QPushButton::clicked, button, onClick);
    }
    return button;
}

QFrame* makeCard(QLayout* content) {
    auto* card = new QFrame;
    setRole(card, "card");
    content->setContentsMargins(12, 10, 12, 10);
    card->setLayout(content);
    return card;
}

QWidget* makeScrolling(QLayout* content) {
    auto* inside = new QWidget;
    inside->setObjectName("scrolled");
    inside->setLayout(content);
    auto* area = new QScrollArea;
    area->setWidget(inside);
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

void openDialog(QWidget* parent, const QString& title, QLayout* content,
                const std::function<void()>& onAccept) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    QPushButton* accept = makeButton("OK", "accept", [dialog] { dialog->accept(); }, "primary");
    auto* column = new QVBoxLayout(dialog);
    column->setSpacing(12);
    column->addLayout(content);
    column->addLayout(
        makeRow({nullptr, makeButton("Cancel", "reject", [dialog] { dialog->reject(); }), accept}));
    accept->setDefault(true);
    QObject::connect(dialog, &QDialog::accepted, parent, onAccept);
    dialog->open();
}

QHBoxLayout* makeRow(std::initializer_list<QWidget*> widgets) {
    return lineUp<QHBoxLayout>(widgets);
}

QVBoxLayout* makeColumn(std::initializer_list<QWidget*> widgets) {
    return lineUp<QVBoxLayout>(widgets);
}

void onEnter(QWidget* field, const std::function<void()>& action) {
    new EnterFilter(field, action);
}

void stepTabs(const QWidget& root, int direction) {
    QList<QTabBar*> bars = root.findChildren<QTabBar*>();
    bars.removeIf([](const QTabBar* bar) { return !bar->isVisible(); });
    if (bars.empty()) {
        return;
    }
    QTabBar& tabs =
        *std::ranges::max(bars, {}, [&root](const QTabBar* bar) { return bar->mapTo(&root, QPoint()).y(); });
    for (int tab = tabs.currentIndex() + direction; tab >= 0 && tab < tabs.count(); tab += direction) {
        if (tabs.isTabVisible(tab)) {
            // It is the user's choice, which some pages remember.
            emit tabs.tabBarClicked(tab);
            tabs.setCurrentIndex(tab);
            return;
        }
    }
}

void putBackstage(QWidget* widget, Backstage kind) {
    widget->setProperty("backstage", static_cast<int>(kind));
}

QWidgetList backstageIn(const QWidget& root, Backstage kind) {
    QWidgetList widgets = root.findChildren<QWidget*>();
    widgets.removeIf([kind](const QWidget* widget) {
        return widget->property("backstage") != QVariant(static_cast<int>(kind));
    });
    return widgets;
}

QString plainTip(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QString plainCaption(QString text) {
    return text.replace('&', "&&");
}

} // namespace speedlab
