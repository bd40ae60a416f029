#include "rig/rig.h"
#include "support/test_registry.h"

#include <QJsonDocument>

namespace coppice::test {

// A Messages server that signs its thinking with all that came before, and refuses a signature that does not fit.
class SigningModel {
public:
    SigningModel() {
        server.setHandler([this](const ReceivedRequest &request) { return answer(request); });
    }

    Model model() const {
        Model made = server.model();
        made.id = u"signer"_s;
        made.api = u"anthropic-messages"_s;
        return made;
    }

    struct Call {
        Purpose purpose = Purpose::Turn;
        QByteArray prompt; // without its markers, and without a warm-up's placeholder
        qsizetype thoughts = 0;
    };

    ScriptedServer server;
    QList<Call> calls;
    int refusals = 0;

private:
    static QByteArray rendered(const QJsonValue &blocks) {
        QByteArray text;
        for (const QJsonValue block : blocks.toArray()) {
            QJsonObject bare = block.toObject();
            bare.remove(u"cache_control");
            text += QJsonDocument(bare).toJson(QJsonDocument::Compact);
        }
        return text;
    }

    ScriptedReply answer(const ReceivedRequest &request) {
        const QJsonObject body = request.json();
        Call call{.prompt = rendered(body[u"tools"]) + rendered(body[u"system"])};
        QString lastText;
        for (const QJsonValue message : body[u"messages"].toArray()) {
            const QJsonValue first = message[u"content"][0];
            lastText = first[u"text"].toString();
            if (first[u"type"] == u"thinking"_s) {
                ++call.thoughts;
                if (first[u"signature"].toString().toLatin1() != Hash::of(call.prompt).toHex()) {
                    ++refusals;
                    return ScriptedReply::error(400, u"The signature is bound to a different conversation"_s);
                }
            }
            call.prompt += lastText == u"." ? QByteArray() : rendered(message[u"content"]);
        }
        if (body[u"max_tokens"].toInt() <= 1)
            call.purpose = Purpose::WarmUp;
        else if (lastText.contains(u"Next Steps"))
            call.purpose = Purpose::Summary;
        calls += call;

        ScriptedReply reply =
            messagesReply({.text = call.purpose == Purpose::Summary ? StrictModel::goodSummary() : "Noted.",
                           .reasoning = "A private thought.",
                           .promptTokens = call.prompt.size() / 4});
        for (QByteArray &piece : reply.pieces)
            piece.replace("scripted-signature", Hash::of(call.prompt).toHex());
        return reply;
    }
};

class ModelSwitchTest : public QObject {
    Q_OBJECT

private slots:
    void signedThinkingSurvivesACompactionAndTheWarmUpMatchesTheTurn() {
        SigningModel signer;
        Rig rig({.adjust = [&](Model &model) { model = signer.model(); }});
        rig.chatUntil([&] { return !rig.compactions().isEmpty(); });
        const qsizetype applied = signer.calls.size() - 1;
        rig.say("One more");

        QCOMPARE(signer.refusals, 0);
        QVERIFY(rig.all<event::Failed>().isEmpty());
        QCOMPARE(rig.compactions().first().method, Compaction::Method::Replay);
        QCOMPARE(signer.calls[applied - 1].purpose, Purpose::WarmUp);
        QVERIFY(signer.calls[applied].prompt.startsWith(signer.calls[applied - 1].prompt));
        QCOMPARE(signer.calls[applied].thoughts, 0);
        QCOMPARE(signer.calls.last().thoughts, 1);
        QCOMPARE(rig.warnings().count(u"earlier reasoning is no longer sent"), 1);
    }

    void signedThinkingIsDroppedWhenEarlierTextOrTheSystemPromptChanges() {
        SigningModel signer;
        Rig rig({.adjust = [&](Model &model) { model = signer.model(); }});
        for (const char *text : {"One", "Two", "Three"})
            rig.say(text);
        QCOMPARE(signer.calls.last().thoughts, 2);

        rig.run(command::LeaveOut{rig.entries<UserMessage>().first()->id});
        rig.say("Four");
        QCOMPARE(signer.calls.last().thoughts, 0);
        QVERIFY(rig.warnings().contains(u"earlier reasoning is no longer sent"));

        Model toolless = signer.model();
        toolless.callsTools = false;
        rig.run(command::SwitchModel{toolless});
        rig.say("Five");
        QCOMPARE(signer.calls.last().thoughts, 0);
        QCOMPARE(signer.refusals, 0);
    }

    void anotherModelGetsAValidHistoryAndTheFirstItsOwnPrefixAgain() {
        SigningModel signer;
        Rig rig({.adjust = [&](Model &model) { model = signer.model(); }});
        rig.say("One");
        rig.say("Two");
        const QByteArray before = signer.calls.last().prompt;

        rig.writeFile(u"a.txt"_s, "content");
        rig.model.onTurn = [](const Seen &request) {
            return request.lastRole() == u"tool"
                       ? StrictModel::reply(request, {.text = "Read.", .reasoning = "Foreign."})
                       : calling(request, u"read"_s, R"({"path":"a.txt"})");
        };
        rig.run(command::SwitchModel{rig.model.server.model(), {.thinking = u"low"_s}});
        rig.say("Three");
        QVERIFY(rig.model.refusals.isEmpty());
        QVERIFY(rig.model.lastTurn().count("Noted.") == 2 && !rig.model.lastTurn().holds("A private thought."));
        QCOMPARE(rig.model.lastTurn().body.value("reasoning_effort"), "low");

        rig.run(command::SwitchModel{signer.model()});
        rig.say("Four");
        QCOMPARE(signer.refusals, 0);
        QCOMPARE(signer.calls.last().thoughts, 2);
        QVERIFY(signer.calls.last().prompt.startsWith(before));
        QVERIFY(signer.calls.last().prompt.contains("tool_result") && !signer.calls.last().prompt.contains("Foreign."));
    }

    void aServerThatRefusesImagesGetsTheTurnWithoutThemAndALaterModelSeesThem() {
        Rig rig({.adjust = [](Model &model) { model.seesImages = true; }});
        rig.model.onTurn = [](const Seen &request) {
            return request.holds("image_url") && request.body.value("model") != "seeing"
                       ? ScriptedReply::error(404, u"No endpoints found that support image input"_s)
                       : StrictModel::reply(request, {.text = "Noted."});
        };
        rig.run(command::Send{{Text{"Look"}, Image{u"image/png"_s, "pixels"}}});
        rig.say("And then?");
        QVERIFY(rig.all<event::Failed>().isEmpty());
        QCOMPARE(rig.model.requests(Purpose::Turn).size(), 3);
        QCOMPARE(rig.warnings().count(u"cannot see images"), 1);

        Model seeing = rig.model.server.model();
        seeing.id = u"seeing"_s;
        seeing.seesImages = true;
        rig.run(command::SwitchModel{seeing});
        rig.say("Now look");
        QVERIFY(rig.model.lastTurn().holds("image_url"));
    }
};

COPPICE_TEST(ModelSwitchTest)

} // namespace coppice::test

#include "model_switch_test.moc"
