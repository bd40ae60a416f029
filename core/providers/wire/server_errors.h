#pragma once

#include "providers/request.h"

#include <QHash>

namespace coppice {

// A response that is no reply. The status is 200 for an error within a stream.
struct FailedResponse {
    int status = 0;
    QByteArray body;
    QHash<QByteArray, QByteArray> headers; // by lower-case name
    bool isForeign = false;                // it reports no error, but is not of the wire format
};

// Sets the reply's error, which names the cause and the remedy, and says whether and when to try again.
void explainFailure(const FailedResponse &response, const Model &model, Reply &reply);

// Whether the request failed because the server or its model takes no tools at all.
bool refusesTools(const Error &error);

// The wait before another try, after `attempts` have failed; nothing if the request is to be given up.
std::optional<std::chrono::milliseconds> retryDelay(const Reply &failed, int attempts);

} // namespace coppice
