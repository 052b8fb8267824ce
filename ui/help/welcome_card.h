#pragma once

#include <QFrame>

#include <functional>

namespace speedlab {

/// Three ways to begin. It floats over the middle of another widget, and blocks nothing else.
class WelcomeCard : public QFrame {
public:
    struct Choices {
        std::function<void()> tour;
        std::function<void()> picture;
        std::function<void()> comparison;
    };

    /// It deletes itself when it is closed.
    WelcomeCard(QWidget& over, const Choices& choices);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();
};

} // namespace speedlab
