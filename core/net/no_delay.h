#pragma once

namespace coppice {

// Turns off Nagle's algorithm on the program's connections. Qt writes a long body in small pieces and offers no way to
// its socket, so one request in ten waited 40 ms for an acknowledgement before its last piece was sent.
void sendWithoutDelay();

} // namespace coppice
