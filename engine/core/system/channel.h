#pragma once

#include "core/base/errors.h"
#include "core/system/descriptor.h"

#include <chrono>
#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace speedlab {

class ChannelClosed : public Error {
public:
    ChannelClosed() : Error("the other process has gone") {}
};

/// One end of a local socket that carries lines of text and, beside them, descriptors.
/// One thread may send while another receives.
class Channel {
public:
    /// The descriptor on which a helper finds its channel.
    static constexpr int helperDescriptor = 3;

    Channel() = default;
    explicit Channel(Descriptor socket) : socket_(std::move(socket)) {}

    /// Throws ChannelClosed.
    void send(std::string line, const std::vector<int>& descriptors = {}) const;
    /// Empty if no whole line came in time. Throws ChannelClosed.
    std::optional<std::string> receive(std::chrono::milliseconds patience);
    /// The next of the descriptors that came with the lines.
    Descriptor takeDescriptor();

private:
    void readSome();

    Descriptor socket_;
    std::string pending_;
    std::deque<Descriptor> descriptors_;
};

} // namespace speedlab
