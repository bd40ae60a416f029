#include "log_fixture.h"
#include "support/needs.h"
#include "support/stored_draft.h"
#include "support/test_registry.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QRandomGenerator>

namespace coppice::test {

class ExportTest : public QObject {
    Q_OBJECT

    static Model model() {
        return {u"m"_s, u"llama.cpp"_s, u"http://127.0.0.1:1/v1"_s, u"openai-completions"_s, 8192, 512};
    }

    static Utf8 awkwardText(QRandomGenerator &random) {
        const std::array pieces{
            "a", " ", "\n", "\r\n", "\"", "\\", "é", "😀", "\xE2\x80\xA8", "\x01", "\xEF\xBB\xBF", "```", "<b>"};
        Utf8 text;
        for (int count = random.bounded(8); count > 0; --count)
            text += pieces.at(random.bounded(int{pieces.size()}));
        return text;
    }

    static LedgerRow randomRequest(QRandomGenerator &random, SessionId session, const Entry &reply) {
        const auto count = [&] { return qint64{random.bounded(100'000)}; };
        LedgerRow row{session,
                      reply.parent,
                      reply.id,
                      reply.time,
                      {u"/p"_s, u"s"_s, u"m"_s, static_cast<Purpose>(random.bounded(5)), count() % 2 == 0}};
        row.usage = {count(), count(), count(), count(), count(), true};
        row.totalMs = count();
        row.fingerprint = {random.generate64(), count()};
        if (count() % 2 == 0)
            row.rates = Rates{random.bounded(9.0), random.bounded(9.0), 0.1, 1.25, 2};
        if (count() % 5 == 0)
            row.usage.reportedDollars = random.bounded(1.0);
        if (count() % 3 == 0)
            row.cacheBreak = CacheBreak{static_cast<CacheBreak::Cause>(random.bounded(8)), u"deploy"_s, count(),
                                        count(), reply.parent};
        return row;
    }

    // Every kind of entry and block, branches, a deleted branch, labels, pins, a draft and requests.
    static SessionId randomSession(const Store &store, quint32 seed) {
        QRandomGenerator random(seed);
        SessionDraft draft = longSession(model(), 30, 2, seed);
        for (int step = 0; step < 12; ++step) {
            draft.leaf = draft.entries.at(random.bounded(draft.entries.size())).id;
            const Utf8 text = awkwardText(random);
            const std::array<Body, 5> bodies{
                UserMessage{{Text{text}, Image{u"image/png"_s, QByteArray::number(random.generate64()) + '\xFF'}}},
                AssistantMessage{
                    {Reasoning{text, {R"({"signature":"c2ln"})"}, true}, ToolCall{u"c"_s, u"bash"_s, text}},
                    u"m"_s,
                    Outcome::Stopped},
                AssistantMessage{{}, u"m"_s, Outcome::Failed, Error{ErrorCode::CutStream, QString::fromUtf8(text)}},
                Note{u"date"_s, text + "."}, BranchSummary{text, 2}};
            draft.add(bodies.at(random.bounded(int{bodies.size()})));
        }
        draft.spill("yes", Utf8(60'000, 'y') + awkwardText(random));
        draft.compact("summary", draft.prune(draft.leaf));
        const EntryId doomed = draft.ask("deleted");
        draft.leaf = random.bounded(EntryId{1}, doomed);
        const EntryId last = draft.ask("last");
        draft.leaf = random.bounded(2) == 0 ? last : draft.entries.last().parent;

        const SessionId session = storeDraft(store, draft, u"Title"_s + QString::fromUtf8(awkwardText(random)));
        QList<LedgerRow> rows;
        for (const Entry &entry : std::as_const(draft.entries))
            if (entry.kind() == Kind::Assistant || entry.id == doomed)
                rows += randomRequest(random, session, entry);
        must(store.ledger().add(rows));
        must(store.trash().deleteBranch(session, doomed));
        must(store.sessions().setLabel(session, 3, u"a label"_s));
        must(store.sessions().setPinned(session, 2, true));
        must(store.sessions().setDraft(session, u"half a thought"_s));
        must(store.sessions().setDraftAttachments(session, {Text{awkwardText(random)}, Image{u"image/png"_s, "PNG"}}));
        return session;
    }

    static QList<Entry> entriesOf(const LogFixture &f, SessionId session) {
        QList<Entry> entries;
        const Tree tree = must(f.store.entries().tree(session));
        for (const Node &node : tree.nodes())
            entries += f.entry(session, node.id);
        return entries;
    }

    static QHash<QString, QJsonObject> askPi(const LogFixture &f, const QString &file, const QStringList &commands) {
        QProcessEnvironment environment;
        environment.insert(u"PATH"_s, qEnvironmentVariable("PATH"));
        environment.insert(u"HOME"_s, f.home.path());
        environment.insert(u"PI_OFFLINE"_s, u"1"_s);
        QProcess pi;
        pi.setProcessEnvironment(environment);
        pi.setWorkingDirectory(f.home.path());
        pi.start(programPath(u"pi"_s), {u"--mode"_s, u"rpc"_s, u"--session"_s, file});
        for (const QString &command : commands)
            pi.write(jsonLine(u"{'type':'%1'}\n"_s.arg(command)));
        QHash<QString, QJsonObject> answers;
        while (answers.size() < commands.size() && (pi.canReadLine() || pi.waitForReadyRead(120'000)))
            if (pi.canReadLine())
                if (const QJsonDocument line = QJsonDocument::fromJson(pi.readLine()); line[u"type"] == u"response"_s)
                    answers.insert(line[u"command"].toString(), line[u"data"].toObject());
        pi.closeWriteChannel();
        pi.waitForFinished();
        if (answers.size() < commands.size())
            qWarning("%s", pi.readAllStandardError().constData());
        return answers;
    }

private slots:
    void exportThenImportIsTheIdentity() {
        for (quint32 seed = 1; seed <= 25; ++seed) {
            const LogFixture from;
            const LogFixture to;
            const SessionId session = randomSession(from.store, seed);
            const QByteArray archive = from.exported(session, u"coppice"_s);
            const ImportSummary summary = to.import(to.writeBytes(u"a.jsonl"_s, archive));
            QVERIFY(summary.problems.isEmpty());
            QCOMPARE(summary.newSessions, QList{session});

            QVERIFY2(entriesOf(to, session) == entriesOf(from, session), qPrintable(QString::number(seed)));
            const auto requestsIn = [&](const Store &store) {
                QList<LedgerRow> rows = must(store.ledger().rows(session));
                for (LedgerRow &row : rows)
                    row.id = 0; // each store gives its own
                return rows;
            };
            QVERIFY(requestsIn(to.store) == requestsIn(from.store));
            QCOMPARE(to.info(session).leaf, from.info(session).leaf);
            QCOMPARE(to.info(session).title, from.info(session).title);
            QCOMPARE(must(to.store.sessions().labels(session)).value(3), "a label");
            QCOMPARE(must(to.store.sessions().pins(session)), QSet<EntryId>{2});
            QCOMPARE(must(to.store.sessions().draft(session)), "half a thought");
            QVERIFY(must(to.store.sessions().draftAttachments(session)) ==
                    must(from.store.sessions().draftAttachments(session)));
            QCOMPARE(to.exported(session, u"coppice"_s), archive); // spilled text included
            QCOMPARE(to.reportFromLogs().total, from.stored());
        }
    }

    void aDamagedRequestIsNamedAndNeverReadAsFree_data() {
        QTest::addColumn<QByteArray>("sound");
        QTest::addColumn<QByteArray>("damaged");
        QTest::addColumn<QString>("field");
        const QByteArray rate = R"("cache_read":0.1,)";
        QTest::newRow("a rate as text") << rate << QByteArray(R"("cache_read":"cheap",)") << "cache_read";
        QTest::newRow("a negative rate") << rate << QByteArray(R"("cache_read":-1,)") << "cache_read";
        QTest::newRow("no rate") << rate << QByteArray() << "cache_read";
        QTest::newRow("a count as null") << QByteArray(R"("uncached_input":)")
                                         << QByteArray(R"("uncached_input":null,"was":)") << "uncached_input";
        QTest::newRow("an unknown purpose")
            << QByteArray(R"("purpose":")") << QByteArray(R"("purpose":"no )") << "purpose";
    }
    void aDamagedRequestIsNamedAndNeverReadAsFree() {
        QFETCH(QByteArray, sound);
        QFETCH(QByteArray, damaged);
        QFETCH(QString, field);
        const LogFixture from;
        const LogFixture to;
        const QByteArray archive = from.exported(randomSession(from.store, 1), u"coppice"_s);
        const QByteArray edited = QByteArray(archive).replace(archive.indexOf(sound), sound.size(), damaged);
        const ImportSummary summary = to.import(to.writeBytes(u"a.jsonl"_s, edited));
        QCOMPARE(summary.problems.size(), 1);
        QCOMPARE(summary.problems.first().message, u"Skipped a request whose \"%1\" is not valid."_s.arg(field));
        QCOMPARE(to.stored().requests, from.stored().requests - 1);

        to.import(to.writeBytes(u"a.jsonl"_s, archive));
        QCOMPARE(to.stored(), from.stored());
    }

    void anExportAddsOnlyWhatTheStoreLacks() {
        const LogFixture f;
        const SessionId session = randomSession(f.store, 1);
        const Totals spent = f.stored();
        const QString file = f.writeBytes(u"a.jsonl"_s, f.exported(session, u"coppice"_s));
        QCOMPARE(f.import(file).entries, 0);

        const LogFixture elsewhere;
        elsewhere.import(file);
        const EntryId next = f.info(session).lastEntry + 1;
        must(elsewhere.store.entries().append(session, Entry{next, 2, 5, UserMessage{{Text{"there"}}}}));
        QCOMPARE(f.import(f.writeBytes(u"b.jsonl"_s, elsewhere.exported(session, u"coppice"_s))).grownSessions,
                 QList{session});

        must(f.store.entries().append(session, Entry{next + 1, next, 6, UserMessage{{Text{"here"}}}}));
        must(elsewhere.store.entries().append(session, Entry{next + 1, next, 7, UserMessage{{Text{"away"}}}}));
        QCOMPARE(f.import(f.writeBytes(u"c.jsonl"_s, elsewhere.exported(session, u"coppice"_s))).newSessions.size(), 1);
        QCOMPARE(f.stored(), spent);
    }

    void aDeletedSessionComesBackWithoutBeingPaidForAgain() {
        const LogFixture f;
        const SessionId session = randomSession(f.store, 2);
        const Totals spent = f.stored();
        const QString file = f.writeBytes(u"a.jsonl"_s, f.exported(session, u"coppice"_s));
        must(f.store.trash().deleteSession(session));
        QCOMPARE(f.import(file).newSessions.size(), 1);
        QCOMPARE(f.stored(), spent);
    }

    void subAgentsTravelWithTheirSession() {
        const LogFixture from;
        const LogFixture to;
        SessionDraft draft(model());
        draft.chat(1);
        const SessionId agent = storeDraft(from.store, draft, u"agent"_s);
        draft.entries.last().time += 1;
        const SessionId session = storeDraft(from.store, draft, u"main"_s);
        must(from.store.sessions().setCaller(agent, session, 3));
        to.import(to.writeBytes(u"a.jsonl"_s, from.exported(session, u"coppice"_s)));
        QCOMPARE(to.titled(u"agent"_s).caller, to.titled(u"main"_s).id);
        QCOMPARE(to.titled(u"agent"_s).calledAt, 3);
    }

    void aPiExportImportsWithItsBranchesAndTotals() {
        const LogFixture from;
        const LogFixture to;
        const SessionId session = randomSession(from.store, 3);
        QVERIFY(to.import(to.writeBytes(u"a.jsonl"_s, from.exported(session, u"pi"_s))).problems.isEmpty());
        QCOMPARE(to.stored().prompt(), from.stored().prompt());
        QCOMPARE(to.stored().cacheWriteLong, from.stored().cacheWriteLong);
        QCOMPARE(to.shape(1).count(u" | "), from.shape(session).count(u" | "));
    }

    void aSessionThatWentOnInPiComesHomeAndPaysOnlyForWhatIsNew() {
        const LogFixture f;
        const SessionId session = randomSession(f.store, 3);
        const Totals before = f.stored();
        const QByteArray inPi = jsonLine(u"{'type':'message','id':'new','parentId':'00000002','message':"
                                         u"{'role':'assistant','model':'m','usage':{'input':7,'output':3}}}"_s);
        QCOMPARE(f.import(f.writeBytes(u"a.jsonl"_s, f.exported(session, u"pi"_s) + inPi)).requests, 1);
        QCOMPARE(f.stored().prompt(), before.prompt() + 7);
    }

    void aLogAndItsPiExportCountOnce() {
        const LogFixture f;
        ClaudeLines c;
        const SessionId session = f.importOne({c.user("u", "", "q"), c.reply("r", "u", "m", c.text("a"))});
        f.writeBytes(u"export.jsonl"_s, f.exported(session, u"pi"_s));
        QCOMPARE(f.reportFromLogs().total.requests, 1);
        const LogFixture other;
        QCOMPARE(other.import(f.logs.path()).requests, 1);
    }

    void aForkThatPiMadeOfAnExportPaysForNoneOfIt() {
        const LogFixture f;
        Lines fork = f.exported(randomSession(f.store, 3), u"pi"_s).split('\n');
        fork.first() = jsonLine(u"{'type':'session','version':3,'id':'fork','parentSession':'a.jsonl'}"_s);
        QCOMPARE(f.import(f.write(u"fork.jsonl"_s, fork)).requests, 0);
    }

    void anExportedSessionStillKnowsItsLog() {
        const LogFixture from;
        ClaudeLines c;
        const Lines log{c.user("u", "", "q"), c.reply("r", "u", "m", c.text("a"))};
        const LogFixture to;
        to.import(to.writeBytes(u"a.jsonl"_s, from.exported(from.importOne(log), u"coppice"_s)));
        QVERIFY(to.import(to.write(u"log.jsonl"_s, log + Lines{c.user("v", "r", "more")})).newSessions.isEmpty());
        QCOMPARE(to.shape(1), "q > a > more");
        QCOMPARE(to.stored().requests, 1);
    }

    void piOpensAnExportWithTheSameTreeAndTotals() {
        COPPICE_NEEDS(programPath(u"pi"_s));
        const LogFixture f;
        const SessionId session = randomSession(f.store, 4);
        const auto answers = askPi(f, f.writeBytes(u"a.jsonl"_s, f.exported(session, u"pi"_s)),
                                   {u"get_entries"_s, u"get_session_stats"_s});

        // pi's tree has extra entries in its straight runs, for what Coppice keeps beside the tree.
        QHash<QString, EntryId> nearest;
        QHash<EntryId, EntryId> parents;
        const Tree tree = must(f.store.entries().tree(session));
        for (const auto &each : answers[u"get_entries"_s][u"entries"].toArray()) {
            const QJsonObject entry = each.toObject();
            const EntryId id = entry[u"id"].toString().toLongLong(nullptr, 16);
            const EntryId above = nearest.value(entry[u"parentId"].toString());
            nearest.insert(entry[u"id"].toString(), tree.find(id) ? id : above);
            if (tree.find(id))
                parents.insert(id, above);
        }
        for (const Node &node : tree.nodes())
            QCOMPARE(parents.value(node.id, -1), node.parent);
        QCOMPARE(nearest.value(answers[u"get_entries"_s][u"leafId"].toString()), f.info(session).leaf);

        const QJsonObject stats = answers[u"get_session_stats"_s];
        const Totals totals = f.stored();
        QCOMPARE(stats[u"tokens"][u"input"].toInteger(), totals.uncachedInput);
        QCOMPARE(stats[u"tokens"][u"cacheRead"].toInteger(), totals.cacheRead);
        QCOMPARE(stats[u"tokens"][u"cacheWrite"].toInteger(), totals.cacheWrite + totals.cacheWriteLong);
        QCOMPARE(stats[u"tokens"][u"output"].toInteger(), totals.output);
        QCOMPARE(stats[u"cost"].toDouble(), totals.cost().dollars());
    }

    void piOpensAnExportWhoseFolderIsGone() {
        COPPICE_NEEDS(programPath(u"pi"_s));
        const LogFixture f;
        ClaudeLines c;
        const SessionId session = f.importOne({c.user("u", "", "question"), c.reply("a", "u", "m", c.text("answer"))});
        QVERIFY(!QFileInfo::exists(f.info(session).folder));
        const auto answers =
            askPi(f, f.writeBytes(u"a.jsonl"_s, f.exported(session, u"pi"_s)), {u"get_session_stats"_s});
        QCOMPARE(answers[u"get_session_stats"_s].value(u"tokens")[u"total"].toInteger(), 110);
    }

    void documentsHoldEveryBranchAndKeepTextAsText() {
        const LogFixture f;
        SessionDraft draft(model());
        const EntryId fork = draft.ask("<script>one</script>");
        draft.reply("**bold** `a<b` <img src=x> ![i](http://127.0.0.1:1/i.png) [l](javascript:x)\n```\nleft open");
        draft.leaf = fork;
        draft.call("{}", {.tool = u"bash"_s,
                          .blocks = {Text{"```\n</pre><script>"}, Image{u"image/png\" onload=\"x"_s, "x"}}});
        const SessionId session = storeDraft(f.store, draft, u"</title><script>"_s);

        const QByteArray html = f.exported(session, u"html"_s);
        for (const char *wanted :
             {"&lt;script&gt;one", "<strong>bold</strong>", "left open", "Branch 1, from", "href=\"#e3\""})
            QVERIFY2(html.contains(wanted), wanted);
        for (const char *unwanted : {"<script", "<img src", "href=\"javascript", "onload"})
            QVERIFY2(!html.contains(unwanted), unwanted);

        const QByteArray markdown = f.exported(session, u"markdown"_s);
        for (const char *wanted : {"> \\<script>one", "> **bold** `a<b` \\<img src=x> \\![i]", "> ```\n> left open\n\n",
                                   "````\n```\n</pre>"})
            QVERIFY2(markdown.contains(wanted), wanted);
    }

    void markdownThatGrowsWithoutEndIsExportedPlain() {
        const LogFixture f;
        SessionDraft draft(model());
        draft.ask("Go");
        draft.reply(Utf8("[a] ").repeated(1000) + "\n\n[a]: http://host/" + Utf8(3000, 'x'));
        draft.ask("On");
        draft.reply(Utf8("|h").repeated(1000) + '\n' + Utf8("|---").repeated(1000) + Utf8("\n|x").repeated(2000));
        draft.ask("And");
        draft.reply("|h|i|\n|---|---|\n|x|");
        const QByteArray html = f.exported(storeDraft(f.store, draft, u"title"_s), u"html"_s);
        QVERIFY(html.size() < 50'000);
        QCOMPARE(html.count("<td>"), 2);
    }

    void aFailedExportLeavesTheFileAsItWas() {
        const LogFixture f;
        const QString file = f.writeBytes(u"a.md"_s, "mine");
        QCOMPARE(exportSession(f.store, 9, exportFormats().first(), file).error().code, ErrorCode::NotFound);
        QCOMPARE(QFileInfo(file).size(), 4);
    }

    void anExportNeverTakesThePlaceOfTheStore() {
        const LogFixture f;
        const SessionId session = must(f.store.sessions().create(u"/"_s));
        QVERIFY(QFile::link(f.store.file(), f.store.file() + u".link"_s));
        for (const QString &ending : {QString(), u"-wal"_s, u".link"_s})
            QVERIFY(!exportSession(f.store, session, exportFormats().first(), f.store.file() + ending));
        QVERIFY(must(Store::open(f.store.file())).sessions().find(session));
    }
};

COPPICE_TEST(ExportTest)

} // namespace coppice::test

#include "export_test.moc"
