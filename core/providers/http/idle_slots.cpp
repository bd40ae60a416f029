#include "providers/http/idle_slots.h"

namespace coppice {

void whenSlotsAreIdle(QNetworkAccessManager &network, const Endpoint &endpoint, QDeadlineTimer deadline,
                      QObject *context, const std::function<void()> &next) {
    HttpRequest request = endpoint.request({}, u"../slots"_s);
    request.patience = std::chrono::milliseconds(deadline.remainingTime() + 1);
    fetch(network, request, context, [&network, endpoint, deadline, context, next](const HttpResponse &response) {
        if (deadline.hasExpired() || !response.body.contains(R"("is_processing":true)")) {
            next();
            return;
        }
        QTimer::singleShot(std::chrono::milliseconds(20), context, [&network, endpoint, deadline, context, next] {
            whenSlotsAreIdle(network, endpoint, deadline, context, next);
        });
    });
}

} // namespace coppice
