#pragma once

#include <QWidget>

class QLineEdit;
class QListWidget;

namespace speedlab {

class ManualView;

inline constexpr const char* keysPlace = "docs/window.md#keys";

/// The manual in a window of its own, with its contents and a search.
class ManualWindow : public QWidget {
public:
    explicit ManualWindow(QWidget* parent);

    /// Brings the window to the front, at "docs/window.md#keys" or the like.
    void open(const QString& place);

private:
    void listPages();
    void search();
    void findNext();

    QLineEdit* search_;
    QListWidget* contents_;
    ManualView* view_;
};

/// The version, and the libraries with their licences.
void showAbout(QWidget* parent);

} // namespace speedlab
