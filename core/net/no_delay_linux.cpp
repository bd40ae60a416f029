#include "net/no_delay.h"

#include <filesystem>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

namespace coppice {

void sendWithoutDelay() {
    constexpr int on = 1;
    // On what is not a TCP socket, this fails and changes nothing.
    std::error_code unreadable;
    for (const auto &descriptor : std::filesystem::directory_iterator("/proc/self/fd", unreadable))
        setsockopt(std::stoi(descriptor.path().filename()), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
}

} // namespace coppice
