#include "interchange/import/sub_agent_calls.h"

namespace coppice {

Result<void> linkSubAgents(const Store &store, QList<SubAgentCall> calls) {
    std::ranges::sort(calls, {}, &SubAgentCall::caller);
    return store.atomically([&] {
        Result<void> outcome;
        SessionId marksAreOf = 0;
        Imports::Marks marks;
        for (const SubAgentCall &call : std::as_const(calls)) {
            const SessionId caller = store.sessions().importedAs(call.source, call.caller).value_or(0);
            if (!outcome || caller == 0)
                continue;
            if (std::exchange(marksAreOf, caller) != caller)
                marks = store.imports().marks(caller).value_or(Imports::Marks());
            const auto mark =
                std::ranges::find_if(call.marks, [&](const Hash &each) { return marks.contains(each.low); });
            outcome = store.sessions().setCaller(call.session, caller,
                                                 mark == call.marks.end() ? noEntry : marks.value(mark->low));
        }
        return outcome;
    });
}

} // namespace coppice
