#include "interchange/log_report.h"

#include "interchange/archive/archive.h"
#include "interchange/logged_spending.h"
#include "interchange/logs/log_file.h"
#include "interchange/parallel_logs.h"
#include "reports/report_builder.h"

#include <QThread>

#include <numeric>

namespace coppice {
namespace {

// More would only wait for the disk, each with a file's outline in memory.
constexpr int mostReaders = 8;

struct SpendingInLog {
    QList<std::pair<QString, Claims>> titledClaims;
    QList<logs::Problem> problems;
    bool isLog = false;
};

SpendingInLog spendingInArchive(const QString &path) {
    const Result<Archive> archive = Archive::open(path);
    if (!archive)
        return {.problems = {{path, 0, archive.error().message}}};
    SpendingInLog spending{.problems = archive->problems(), .isLog = true};
    for (const ArchivedSession &session : archive->sessions()) {
        Claims claims{u"coppice:%1"_s.arg(session.info.createdAt), {}, session.info.createdAt};
        for (LedgerRow row : session.requests) {
            row.origin = identityOf(row);
            claims.claims += {row};
        }
        spending.titledClaims.emplaceBack(session.info.title, claims);
    }
    return spending;
}

SpendingInLog spendingIn(const QString &path, Tariffs &tariffs) {
    Result<logs::LogFile> file = logs::LogFile::open(path);
    if (!file)
        return {.problems = {{path, 0, file.error().message}}};
    const logs::Log log = file->outline();
    if (log.format == logs::Format::Coppice)
        return spendingInArchive(path);

    SpendingInLog spending{.problems = log.problems, .isLog = log.format || log.problems.isEmpty()};
    for (const logs::Conversation &conversation : log.conversations) {
        QList<EntryId> entries(conversation.steps.size());
        std::iota(entries.begin(), entries.end(), 1);
        spending.titledClaims.emplaceBack(conversation.title, claimsOf(conversation, 0, entries, tariffs));
    }
    return spending;
}

} // namespace

Result<LogReport> reportOfLogs(const QStringList &paths, const ReportQuery &query, const PriceLookup &prices) {
    const Result<QList<FoundLog>> found = findLogs(paths);
    if (!found)
        return failure(found.error());
    Tariffs tariffs(prices);
    std::vector<SpendingInLog> read(found->size());
    forEachInParallel(*found, std::min(QThread::idealThreadCount(), mostReaders),
                      [&](qsizetype index) { read[index] = spendingIn(found->at(index).path, tariffs); });
    if (std::ranges::none_of(read, &SpendingInLog::isLog))
        return failure(ErrorCode::BadInput,
                       read.size() == 1 ? read.front().problems.first().toString() : noLogsIn(paths));

    ReportBuilder builder(query);
    QList<logs::Problem> problems;
    QList<Claims> all;
    QHash<QString, SessionId> sessions;
    for (SpendingInLog &spending : read) {
        problems += spending.problems;
        for (auto &[title, claims] : spending.titledClaims) {
            SessionId &session = sessions[claims.conversation];
            session = session == 0 ? sessions.size() : session;
            builder.nameSession(session, title);
            for (Claims::Claim &claim : claims.claims)
                claim.row.session = session;
            all += std::move(claims);
        }
    }
    for (const LedgerRow *row : settleClaims(all))
        builder.add(*row);
    return LogReport{builder.finish(), problems};
}

} // namespace coppice
