#pragma once

#include "execution/runner.h"
#include "ui/controllers/history.h"

#include <QStringList>
#include <QThreadPool>

namespace speedlab {

struct FileRequest {
    enum class Purpose { OpenOne, OpenMany, Folder, Save };

    Purpose purpose = Purpose::OpenOne;
    QString title;
    /// "Images (*.bmp *.png);;All files (*)"
    QString filter;
    /// For saving: "chart.png". Its extension is added to a name that has none.
    QString suggestedName{};
};

/// What the pages share: the one Runner, the history, the files and the way to the user's eye.
class Workbench : public QObject {
    Q_OBJECT

public:
    Workbench();
    ~Workbench() override;

    Runner& runner() { return runner_; }
    History& history() { return history_; }
    /// Keeps a run in the history, and returns its id. With that id, a later call replaces it.
    QString record(const QString& title, const std::vector<Result>& results, const QString& id = {});
    /// The rows with this machine and its devices.
    ResultSet withOrigin(const std::vector<Result>& results) const;

    /// These show plain text in the banner. A notice goes away by itself, and a problem stays.
    void tell(const QString& notice) { emit messageRaised(notice, false); }
    void warn(const QString& problem) { emit messageRaised(problem, true); }
    /// Returns false, and warns, if `action` throws.
    bool attempt(const std::function<void()>& action);

    /// Calls `work` on another thread, and then `done` on this one, unless `owner` is gone by then.
    /// If `work` throws, it warns instead.
    void inBackground(QObject* owner, std::function<void()> work, std::function<void()> done);
    /// Reads images or matrices in the background, with progress. `done` gets those that could be read,
    /// and is not called if there is none.
    void loadInputs(const QStringList& paths, QObject* owner,
                    const std::function<void(std::vector<Input>)>& done);
    void cancelLoading() { ++loadEpoch_; }
    /// Asks for a name, calls `write` with it in the background, and tells how it went.
    void saveAs(const QString& title, const QString& filter, const QString& suggestedName,
                const std::function<void(const std::string& path)>& write);

    /// The file dialog; it gives nothing if it is cancelled. Tests replace it.
    std::function<QStringList(const FileRequest&)> chooseFiles;

signals:
    void messageRaised(const QString& text, bool isProblem);
    /// A new attempt has begun, so the banner's message no longer applies.
    void problemsOutdated();
    /// `percent` is negative once loading has ended.
    void loadProgressed(const QString& fileName, int percent);
    /// A problem file has been read, for the first time or anew. `target` is its path.
    void problemOpened(const std::string& target);
    /// A page emits this to have the Kernels page show that algorithm or problem.
    void kernelsRequested(const std::string& target);
    void fileOpened(const QString& path);
    /// A page emits this to open files as if they were dropped.
    void openRequested(const QStringList& paths);

private:
    Runner runner_;
    History history_;
    std::atomic<int> loadEpoch_ = 0;
    QThreadPool pool_;
};

} // namespace speedlab
