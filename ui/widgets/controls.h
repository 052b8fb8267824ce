#pragma once

#include <QBoxLayout>
#include <QFrame>
#include <QLabel>
#include <QPushButton>

#include <functional>
#include <string>

/// The small parts that every page is made of, so that all look alike.
namespace speedlab {

inline QString toQt(const std::string& text) {
    return QString::fromStdString(text);
}

/// Picks a look from theme.qss. Labels: title, section, muted, finding, good, warning, bad. Frames: card,
/// notice, problem. Buttons: primary, quiet, menu.
void setRole(QWidget* widget, const char* role);

/// Its text is never taken for markup.
QLabel* makeLabel(const QString& text = {}, const char* role = "");
/// A label that wraps, and whose text can be selected.
QLabel* makeParagraph(const QString& text = {}, const char* role = "");
/// `name` is the object's, by which tests find it.
QPushButton* makeButton(const QString& text, const char* name, const std::function<void()>& onClick,
                        const char* role = "");
/// A framed surface around the layout.
QFrame* makeCard(QLayout* content);
/// Scrolls the layout up and down where it does not fit.
QWidget* makeScrolling(QLayout* content);

/// Shows the content above OK and Cancel, and returns at once. The dialog deletes itself.
void openDialog(QWidget* parent, const QString& title, QLayout* content,
                const std::function<void()>& onAccept);

/// Widgets side by side, or one above the other, without margins. A null stands for a stretch.
QHBoxLayout* makeRow(std::initializer_list<QWidget*> widgets);
QVBoxLayout* makeColumn(std::initializer_list<QWidget*> widgets);

/// Calls `action` at an Enter in the field, or in any field within it.
void onEnter(QWidget* field, const std::function<void()>& action);
/// Moves the lowest tab bar in view to its next tab, or with -1 to the one before.
void stepTabs(const QWidget& root, int direction);

/// What the audience need not see. While presenting it is hidden until it is asked for.
enum class Backstage { Controls, Table };
/// Nothing else may show or hide the widget.
void putBackstage(QWidget* widget, Backstage kind = Backstage::Controls);
QWidgetList backstageIn(const QWidget& root, Backstage kind);

/// For tool tips, which guess at markup: keeps `<b>` as text, and keeps the line breaks.
QString plainTip(const QString& text);
/// For buttons, tabs and menus, where an ampersand would mark a shortcut.
QString plainCaption(QString text);

} // namespace speedlab
