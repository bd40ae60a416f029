#include "interchange/archive/archive.h"
#include "interchange/export/export.h"
#include "interchange/importer.h"
#include "interchange/logs/log_file.h"
#include "parsers.h"
#include "promises.h"
#include "providers/wire/wire_format.h"
#include "reports/report_formats.h"
#include "store/journal.h"

#include <QBuffer>
#include <QTemporaryDir>
#include <QTemporaryFile>

namespace coppice::fuzz {
namespace {

struct LogOnDisk : QTemporaryFile {
    explicit LogOnDisk(const QByteArray &bytes) {
        require(open() && write(bytes) == bytes.size() && flush(), "the log can be written");
    }
};

void readSteps(logs::LogFile &file, const logs::Conversation &conversation) {
    for (logs::StepIndex at = 0; at < conversation.steps.size(); ++at) {
        const logs::Step &step = conversation.steps[at];
        require(step.parent < at && (step.parent == logs::noStep) == (at == 0), "parents come first, below one root");
        require(step.refersTo < at, "a step refers to an earlier one");
        requireStorable(file.bodyOf(step).value());
    }
    require(conversation.leaf >= 0 && conversation.leaf < conversation.steps.size(), "the leaf is a step");
}

void readArchive(const QString &path) {
    Result<Archive> archive = Archive::open(path);
    if (!archive)
        return;
    for (const ArchivedSession &session : archive->sessions())
        for (const ArchivedEntry &entry : session.entries)
            require(archive->pack(entry).has_value(), "an entry that was read once can be read again");
}

void useSession(const Store &store, SessionId session) {
    Journal journal(store, session);
    require(journal.load().has_value(), "an imported session opens");
    for (const WireFormat &format : wireFormats())
        requireSendable(journal.context(), format.api);
    for (const ExportFormat &format : exportFormats()) {
        QBuffer out;
        require(out.open(QIODevice::WriteOnly) && exportSession(store, session, format, out), "it can be exported");
    }
}

} // namespace

void readLog(const QByteArray &bytes) {
    const LogOnDisk onDisk(bytes);
    logs::LogFile file = logs::LogFile::open(onDisk.fileName()).value();
    const logs::Log log = file.outline();
    if (log.format == logs::Format::Coppice)
        readArchive(onDisk.fileName());
    for (const logs::Conversation &conversation : log.conversations)
        readSteps(file, conversation);
}

// Far slower than readLog, but it reaches all that later uses what was read.
void importLog(const QByteArray &bytes) {
    const LogOnDisk onDisk(bytes);
    const QTemporaryDir home;
    const Store store = Store::open(home.filePath(u"coppice.db"_s)).value();
    const auto prices = [](const QString &, const QString &) { return Prices{.rates = {3, 15, 0.3, 4, 6}}; };
    require(importLogs(store, {{onDisk.fileName()}, prices}).has_value(), "a bad log is no failure of the import");
    const QList<SessionInfo> sessions = store.sessions().list().value();
    for (const SessionInfo &session : sessions)
        useSession(store, session.id);
    require(reportOf(store, {}).map(reportAsHtml).has_value(), "what was imported can be reported");
}

} // namespace coppice::fuzz
