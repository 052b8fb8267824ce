#pragma once

#include <QTextBrowser>

namespace speedlab {

/// The manual's pages, which are compiled into the program: "README.md", "docs/window.md" and so on.
QStringList manualPages();
QString manualText(const QString& page);

/// One page of the manual, whose links lead to the others.
class ManualView : public QTextBrowser {
    Q_OBJECT

public:
    ManualView();

    /// "docs/window.md#keys". Returns false if there is no such page or heading.
    bool open(const QString& place);
    void goBack();
    QString page() const { return trail_.empty() ? QString() : trail_.back().section('#', 0, 0); }

    QVariant loadResource(int type, const QUrl& name) override;

signals:
    void opened(const QString& place, bool canGoBack);

private:
    /// A link's target as open() takes it.
    QString placeOf(const QUrl& link) const;
    void dress();
    void dressText(const QTextBlock& block);
    bool scrollToHeading(const QString& anchor);

    QStringList trail_;
};

} // namespace speedlab
