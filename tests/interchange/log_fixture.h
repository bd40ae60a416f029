#pragma once

#include "interchange/export/export.h"
#include "interchange/importer.h"
#include "interchange/log_report.h"
#include "support/temporary_store.h"

#include <QBuffer>
#include <QDateTime>
#include <QDir>
#include <QTest>

namespace coppice::test {

using Lines = QByteArrayList;

// JSON with single quotes for double ones, so that test lines stay readable.
inline QByteArray jsonLine(const QString &text) {
    return text.toUtf8().replace('\'', '"');
}

inline QString timeAt(qint64 second) {
    return QDateTime::fromSecsSinceEpoch(1'767'225'600 + second, Qt::UTC)
        .toString(Qt::ISODateWithMs); // from 2026-01-01
}

// A dollar a million tokens of any kind, for every model but "mystery".
inline std::optional<Prices> flatPrices(const QString &, const QString &model) {
    return model == u"mystery" ? std::nullopt : std::optional(Prices{.rates = {1, 1, 1, 1, 1}});
}

// A folder of logs, and an empty store to import them into.
struct LogFixture {
    QTemporaryDir home;
    QTemporaryDir logs;
    Store store = must(Store::open(home.filePath(u"coppice.db"_s)));

    QString writeBytes(const QString &name, const QByteArray &bytes) const {
        QFile file(logs.filePath(name));
        QDir().mkpath(QFileInfo(file).path());
        if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
            qFatal("Cannot write %s", qUtf8Printable(name));
        return file.fileName();
    }
    QString write(const QString &name, const Lines &lines) const { return writeBytes(name, lines.join('\n') + '\n'); }

    ImportSummary import(const QString &path = {}) const {
        return must(importLogs(store, {{path.isEmpty() ? logs.path() : path}, flatPrices}));
    }
    SessionId importOne(const Lines &lines) const { return import(write(u"log.jsonl"_s, lines)).newSessions.value(0); }

    Report reportFromLogs(const ReportQuery &query = {}) const {
        return must(reportOfLogs({logs.path()}, query, flatPrices)).report;
    }
    Totals stored() const { return must(reportOf(store, {})).total; }
    SessionInfo info(SessionId session) const { return must(store.sessions().find(session)); }
    SessionInfo titled(const QString &title) const {
        const QList<SessionInfo> sessions = must(store.sessions().list());
        const auto found = std::ranges::find(sessions, title, &SessionInfo::title);
        return found == sessions.end() ? SessionInfo() : *found;
    }
    Entry entry(SessionId session, EntryId id) const { return *must(store.entries().load(session, {id})).first(); }

    // The tree below the setup as text: "a > b > (c | d > e)".
    QString shape(SessionId session, EntryId below = 1) const {
        QStringList branches;
        for (const EntryId child : must(store.entries().tree(session)).childrenOf(below)) {
            const QString rest = shape(session, child);
            branches += excerptOf(plainTextOf(entry(session, child)), 40) + (rest.isEmpty() ? rest : u" > "_s + rest);
        }
        return branches.size() > 1 ? u'(' + branches.join(u" | ") + u')' : branches.value(0);
    }

    QByteArray exported(SessionId session, const QString &format) const {
        QBuffer buffer;
        buffer.open(QIODevice::WriteOnly);
        must(exportSession(store, session, must(exportFormatNamed(format)), buffer));
        return buffer.data();
    }
};

// Lines of Claude Code. Each happens a second after the one that was made before it.
struct ClaudeLines {
    QString session = u"s1"_s;
    QString extra; // members that every line gets
    qint64 second = 0;

    QByteArray line(const QString &type, const QString &uuid, const QString &parent, const QString &members) {
        return jsonLine(
            u"{'type':'%1','uuid':'%2','parentUuid':%3,'sessionId':'%4','cwd':'/project','timestamp':'%5',%6%7}"_s.arg(
                type, uuid, parent.isEmpty() ? u"null"_s : u'\'' + parent + u'\'', session, timeAt(++second), extra,
                members));
    }
    QByteArray user(const QString &uuid, const QString &parent, const QString &text, const QString &members = {}) {
        return line(u"user"_s, uuid, parent, u"%1'message':{'role':'user','content':'%2'}"_s.arg(members, text));
    }
    QByteArray reply(const QString &uuid, const QString &parent, const QString &id, const QString &block,
                     const QString &usage = u"'input_tokens':100,'output_tokens':10"_s,
                     const QString &model = u"opus"_s) {
        return line(u"assistant"_s, uuid, parent,
                    u"'message':{'id':'%1','model':'%2','content':[%3],'usage':{%4}}"_s.arg(id, model, block, usage));
    }
    QByteArray result(const QString &uuid, const QString &parent, const QString &call, const QString &text,
                      const QString &members = {}) {
        return line(u"user"_s, uuid, parent,
                    u"%1'message':{'content':[{'type':'tool_result','tool_use_id':'%2','content':'%3'}]}"_s.arg(
                        members, call, text));
    }

    static QString text(const QString &text) { return u"{'type':'text','text':'%1'}"_s.arg(text); }
    static QString call(const QString &id, const QString &tool, const QString &input = u"{}"_s) {
        return u"{'type':'tool_use','id':'%1','name':'%2','input':%3}"_s.arg(id, tool, input);
    }
};

} // namespace coppice::test
