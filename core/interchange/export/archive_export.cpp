#include "interchange/archive/archive_lines.h"
#include "interchange/export/session_export.h"
#include "session/entry_json.h"

namespace coppice {
namespace {

void writeArchivedSession(SessionExport &session, SessionId callerInFile) {
    const Store &store = session.store();
    ArchivedSession header{.info = session.info(),
                           .draft = session.valueOf(store.sessions().draft(session.info().id)),
                           .draftAttachments = session.valueOf(store.sessions().draftAttachments(session.info().id)),
                           .labels = session.labels(),
                           .pins = session.valueOf(store.sessions().pins(session.info().id)),
                           .provenance = session.valueOf(store.imports().provenance(session.info().id))};
    // Where the file is imported, the ids after its last entry will be given out again.
    header.provenance.marks.removeIf([&](const auto &mark) {
        return session.tree().nodes().isEmpty() || mark.value() > session.tree().nodes().last().id;
    });
    header.info.caller = callerInFile;
    header.info.calledAt = callerInFile == 0 ? noEntry : header.info.calledAt;
    session.write(headerLine(header));
    for (const Node &node : session.tree().nodes()) {
        const Entry entry = session.entry(node.id);
        for (const Text &text : blocksOf<Text>(contentOf(entry)))
            if (text.spill)
                session.write(spillLine(session.valueOf(store.entries().spilled(*text.spill))));
        session.write(toJson(entry) + '\n');
    }
    for (const LedgerRow &row : session.requests())
        session.write(requestLine(row));
}

} // namespace

void writeArchive(SessionExport &session) {
    writeArchivedSession(session, 0);
    QList<SessionInfo> all = session.valueOf(session.store().sessions().list());
    std::ranges::sort(all, {}, [](const SessionInfo &info) { return std::pair(info.createdAt, info.id); });
    QList<SessionId> written{session.info().id};
    for (qsizetype caller = 0; caller < written.size(); ++caller) {
        for (const SessionInfo &info : std::as_const(all)) {
            if (info.caller != written.at(caller) || written.contains(info.id))
                continue;
            SessionExport subAgent(session.store(), info.id, session.device());
            writeArchivedSession(subAgent, caller + 1);
            session.require(subAgent.outcome());
            written += info.id;
        }
    }
}

} // namespace coppice
