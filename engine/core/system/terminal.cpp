#include "core/system/terminal.h"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <string_view>
#include <sys/ioctl.h>
#include <unistd.h>

namespace speedlab::terminal {
namespace {

std::atomic<bool> interrupted = false;

void onSignal(int number) {
    if (number != SIGPIPE) {
        interrupted = true;
    }
}

} // namespace

std::size_t columns() {
    const char* kind = std::getenv("TERM");
    winsize size{};
    const bool capable = kind != nullptr && std::string_view(kind) != "dumb";
    return capable && ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

void catchInterrupts() {
    // A handler for SIGPIPE too, since the helpers would inherit its being ignored.
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
        const bool underNohup = std::signal(number, onSignal) == SIG_IGN && number == SIGHUP;
        if (underNohup) {
            std::signal(number, SIG_IGN);
        }
    }
}

bool wasInterrupted() {
    return interrupted;
}

} // namespace speedlab::terminal
