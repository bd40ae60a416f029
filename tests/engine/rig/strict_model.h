#pragma once

#include "costs/usage.h"
#include "support/scripted_server.h"

#include <QJsonArray>

namespace coppice::test {

// A request as the model saw it.
struct Seen {
    Purpose purpose = Purpose::Turn; // as far as its shape tells
    QJsonObject body;
    QByteArrayList parts; // the tools, then each message
    qint64 tokens = 0;
    qint64 cached = 0;
    qsizetype number = 0; // among the server's requests

    QJsonArray messages() const { return body[u"messages"].toArray(); }
    QString lastRole() const { return messages().last()[u"role"].toString(); }
    QString lastText() const { return messages().last()[u"content"].toString(); }
    qsizetype count(const QByteArray &text) const { return parts.join().count(text); }
    bool holds(const QByteArray &text) const { return count(text) > 0; }
    bool extends(const Seen &earlier) const { return parts.mid(0, earlier.parts.size()) == earlier.parts; }
};

// A Chat Completions server with a prefix cache. Like a real one, it refuses a prompt that is too long and a call that
// is parted from its result.
class StrictModel {
public:
    using Script = std::function<ScriptedReply(const Seen &)>;
    enum class Cache : quint8 { Prefixes, OnePrefix, None };

    explicit StrictModel(qint64 window);

    // `answer` with the counts of the request that it answers.
    static ScriptedReply reply(const Seen &request, Answer answer);
    static Utf8 goodSummary(const Utf8 &remark = {});

    QList<Seen> requests(Purpose purpose) const;
    Seen lastTurn() const { return requests(Purpose::Turn).last(); }

    ScriptedServer server;
    qint64 window;
    Cache cache = Cache::Prefixes;
    bool namesItsWindow = true;
    std::function<qint64(const QByteArray &)> countTokens;
    Script onTurn;
    Script onSummary;
    Script onWarmUp;
    QList<Seen> seen;
    QStringList refusals;

private:
    ScriptedReply answer(const ReceivedRequest &received);
    qint64 cachedOf(const Seen &request) const;
};

// About `bytes` of plain words, which differ with the seed.
Utf8 prose(qsizetype bytes, quint32 seed = 1);

} // namespace coppice::test
