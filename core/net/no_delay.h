#pragma once

namespace coppice {

// Turns off Nagle's algorithm on all the program's connections, since QNetworkAccessManager offers no way to one
// socket. With it, the last piece of a long body waits 40 ms for an acknowledgement: on most requests of a connection
// that is kept, and on one in eight of those that have their own.
void sendWithoutDelay();

} // namespace coppice
