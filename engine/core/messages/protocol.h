#pragma once

#include "core/job.h"
#include "core/system/channel.h"

/// What the runner and a helper say to each other: a line of JSON a message, with bulk data in shared memory.
namespace speedlab {

/// Answered by an Inventory.
struct ListRequest {};
/// The job under way is to end as cancelled.
struct CancelRequest {};
/// No job is coming soon: free the last one's input.
struct ReleaseRequest {};

/// Renews a job's deadline.
struct ProgressReport {
    std::string phase;
    /// The next step cannot report, and may take this long even if the timeout is shorter.
    double silenceSeconds = 0;
    /// A driver may compile during the next step: using the CPU counts as progress, up to this much CPU time.
    double compileSeconds = 0;
};

/// A Job is answered by any number of ProgressReports and then a Point.
using Message =
    std::variant<ListRequest, CancelRequest, ReleaseRequest, Job, Inventory, ProgressReport, Point>;

/// Both throw ChannelClosed.
void send(const Channel& channel, const Message& message);
std::optional<Message> receive(Channel& channel, std::chrono::milliseconds patience);

} // namespace speedlab
