#include "engine/inspected_body.h"

#include "providers/wire/wire_format.h"

namespace coppice {

QByteArray bodyOf(const InspectedRequest &inspection) {
    const LedgerRow &row = inspection.request;
    const Prompt &prompt = inspection.prompt;
    // A forecast or an imported turn has neither figure, and gets those of a usual turn.
    return requestBody({prompt, row.account.purpose, row.maxOutput > 0 ? row.maxOutput : prompt.setup.model.maxOutput,
                        row.account.purpose == Purpose::Turn ? prompt.messages.size() : row.reusedMessages});
}

} // namespace coppice
