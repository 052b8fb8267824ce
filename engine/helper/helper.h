#pragma once

#include "core/messages/protocol.h"
#include "core/system/child_process.h"

#include <atomic>
#include <functional>

namespace speedlab {

/// The runner's side of one backend's helper program.
class Helper {
public:
    static std::filesystem::path programOf(const std::string& backend);

    /// Throws Error.
    Helper(const std::string& backend, const std::vector<std::string>& arguments,
           const ChildProcess::Variables& variables = {});

    /// Sends a message that needs no answer, or whose answer is awaited later. A helper that has died
    /// shows it then.
    void tell(const Message& message);
    /// The answer to a ListRequest. Throws an Error that says how the helper crashed or hung.
    Inventory awaitInventory(double patienceSeconds, const std::atomic<bool>& stop);

    /// Never throws for the helper's sake: a crash, a hang and a stop are statuses of the point.
    Point run(const Job& job, double timeoutSeconds, const std::atomic<bool>& stop,
              const std::function<void(const std::string& phase)>& onProgress);
    /// False once it has died, hung, or done something that may have damaged it or its driver's state.
    bool isSound() const { return sound_; }

private:
    std::optional<Message> listen();
    std::string obituary();
    Point await(double timeoutSeconds, const std::atomic<bool>& stop,
                const std::function<void(const std::string& phase)>& onProgress);

    ChildProcess process_;
    std::string lastWords_;
    /// Of the job under way.
    std::string output_;
    bool sound_ = true;
};

} // namespace speedlab
