#include "interchange/import/import_summary.h"

#include "reports/report_sheet.h"

namespace coppice {
namespace {

QString counted(qint64 count, const QString &one, const QString &many) {
    return groupedCount(count) + u' ' + (count == 1 ? one : many);
}

} // namespace

void ImportSummary::add(const ImportedTree &tree) {
    entries += tree.addedEntries;
    requests += tree.addedRequests;
    deletedSessions += tree.isDeleted;
    if (tree.isNew)
        newSessions += tree.session;
    else if (tree.addedEntries > 0)
        grownSessions += tree.session;
}

QString ImportSummary::toString() const {
    if (files > 0 && !foundLogs())
        return u"Nothing could be imported."_s;
    QStringList parts;
    if (!newSessions.isEmpty())
        parts += counted(newSessions.size(), u"new session"_s, u"new sessions"_s);
    if (!grownSessions.isEmpty())
        parts += u"more of "_s + counted(grownSessions.size(), u"session"_s, u"sessions"_s);
    QString text =
        parts.isEmpty()
            ? u"No new sessions in %1."_s.arg(counted(files, u"file"_s, u"files"_s))
            : u"Imported %1, with %2 and %3."_s.arg(parts.join(u" and "), counted(entries, u"entry"_s, u"entries"_s),
                                                    counted(requests, u"request"_s, u"requests"_s));
    if (spent.cost() > Money())
        text += u" At API prices they cost %1%2."_s.arg(
            spent.costText(),
            spent.breakCost > Money() ? u", and cache breaks wasted "_s + spent.breakCost.toString() : QString());
    if (deletedSessions > 0)
        text += u" Left out %1 that you deleted; import a session's own file to bring it back."_s.arg(
            counted(deletedSessions, u"session"_s, u"sessions"_s));
    return cancelled ? u"Stopped. %1 The next import takes up the rest."_s.arg(parts.isEmpty() ? u"Nothing was added."_s
                                                                                               : text)
                     : text;
}

} // namespace coppice
