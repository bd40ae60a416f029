#include "settings/settings_file.h"
#include "support/test_registry.h"

#include <QDir>
#include <QJsonArray>
#include <QStringEncoder>
#include <QTemporaryDir>
#include <QTest>

namespace coppice {

class SettingsTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    Home m_home = Home::in(m_folder.path());

    Result<Settings> load(const QByteArray &text, const QStringList &overrides = {}) {
        QFile file(m_home.settingsFile());
        if (!file.open(QIODevice::WriteOnly) || file.write(text) != text.size() || !file.flush())
            qFatal("Cannot write the settings file");
        return loadSettings(m_home, overrides);
    }

    QByteArray saved() const {
        QFile file(m_home.settingsFile());
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

private slots:
    void aMissingOrBlankFileGivesTheDefaults() {
        QCOMPARE(loadSettings(m_home).value().context, ContextSettings());
        QCOMPARE(load(" \r\n").value().approve, ApprovalMode::Ask);
    }

    void overridesOutrankTheFile() {
        const auto settings = load(R"({"approve": "edits", "context": {"prune": false, "thresholdPercent": 80}})",
                                   {"approve=all", "context.thresholdPercent=50", "context.timing=late",
                                    "prices=3,15,0.3,3.75", "models.qwen3.5.contextWindow=8192"});
        QCOMPARE(settings.value().approve, ApprovalMode::All);
        QCOMPARE(settings->context,
                 (ContextSettings{.thresholdPercent = 50, .timing = ContextSettings::Timing::Late, .prune = false}));
        QCOMPARE(settings->prices, (Rates{3, 15, 0.3, 3.75, 6}));
        QCOMPARE(settings->models["qwen3.5"].contextWindow, 8192);
    }

    void aFileAsEditorsSaveItReadsLikeACleanOne() {
        const QString text = u"{\r\n\t\"model\": \" café/qwen \",\r\n\t\"approve\": \"Edits\"\r\n}\r\n"_s;
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
            const auto settings = load(QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(text));
            QCOMPARE(settings.value().model, u"café/qwen"_s);
            QCOMPARE(settings->approve, ApprovalMode::Edits);
        }
    }

    void aBrokenFileNamesTheLineAndIsNeverOverwritten_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("message");
        QTest::newRow("syntax") << "{\n\"model\": \"é\",\n\"approve\" \"all\"\n}"_ba << "line 3";
        QTest::newRow("comment") << "{\n// why\n\"approve\": \"all\"}"_ba << "line 2";
        QTest::newRow("misspelt") << "{\"context\": {\n\n\"prun\": true}}"_ba
                                  << "line 3: context.prun is not a setting";
        QTest::newRow("range") << "{\n\"context.thresholdPercent\": 96}"_ba
                               << "line 2: context.thresholdPercent must be a whole number from 30 to 95, not 96";
        QTest::newRow("word") << R"({"approve": "yes"})"_ba << "must be one of ask, edits, all, not \"yes\"";
        QTest::newRow("in a project") << "{\"approve\": \"ask\",\n\"projects\": {\"/a\": {\n\"approve\": 1}}}"_ba
                                      << "line 3: projects./a.approve";
        QTest::newRow("contradiction") << R"({"context": {"keptTokens": 9000, "thresholdTokens": 8000}})"_ba
                                       << "is 9000, but must be less than context.thresholdTokens, which is 8000";
        QTest::newRow("reserved") << R"({"presets": {"a": {"extra": {"stream": false}}}})"_ba
                                  << "presets.a.extra.stream is set by Coppice";
    }
    void aBrokenFileNamesTheLineAndIsNeverOverwritten() {
        QFETCH(QByteArray, text);
        QFETCH(QString, message);
        const auto settings = load(text);
        QVERIFY(!settings);
        QVERIFY2(settings.error().message.contains(message), qPrintable(settings.error().message));
        QVERIFY(!changeSettings(m_home, {{{"model"}, "a/b"}}));
        QCOMPARE(saved(), text);
    }

    void aHugeDeepOrEndlessFileIsRefused() {
        QVERIFY(load(QByteArray(4'000'000, ' ')));
        QVERIFY(load(QByteArray(4'000'001, ' ')).error().message.contains(u"is over 4 MB"));
        QVERIFY(load("{\"model\":" + QByteArray(100'000, '[')).error().message.contains(u"too deeply nested"));
        QVERIFY(SettingsFile::readAt(u"/dev/zero"_s).error().message.contains(u"is not a regular file"));
    }

    void aWrongOverrideIsAWrongCall() {
        for (const char *override : {"approve", "aprove=all", "prices=1,2,3", "prices=1,2,3,-4", "context.prune=2"}) {
            const auto settings = load({}, {override});
            QVERIFY2(!settings && settings.error().code == ErrorCode::Usage, override);
        }
    }

    void theUsersPricesOutrankTheCatalogueAndUnknownIsNotFree() {
        const Settings settings = load(R"({"models": {"gpt-5": {"prices": [1, 2, 3, 4]}}})").value();
        QCOMPARE(settings.pricesOf("openai", "gpt-5"), (Prices{{1, 2, 3, 4, 2}}));
        QCOMPARE(settings.pricesOf("openrouter", "anthropic/claude-haiku-4.5").value_or(Prices()).rates.output, 5);
        QCOMPARE(settings.pricesOf("vllm", "deepseek-v4-pro"), Prices());
        QVERIFY(!settings.pricesOf("custom", "mystery"));
    }

    void theInnermostProjectHolds() {
        const auto settings = load(R"({"context": {"prune": false}, "projects": {
            "/srv/a": {"approve": "edits", "caps.day": 5}, "/srv/a/b/": {"approve": "all"}}})",
                                   {"caps.day=9"});
        QCOMPARE(settings.value().forFolder("/srv/a/src").approve, ApprovalMode::Edits);
        QCOMPARE(settings->forFolder("/srv/a/b").approve, ApprovalMode::All);
        QCOMPARE(settings->forFolder("/srv/ab").approve, ApprovalMode::Ask);
        QCOMPARE(settings->forFolder("/srv/a").context.prune, false);
        QCOMPARE(settings->forFolder("/srv/a").dailyCap, 9);
    }

    void aProjectKeepsWhatTheProjectAroundItSets() {
        const auto settings = load(R"({"projects": {"/srv/a/b": {"approve": "all"}, "/srv/a-b": {"approve": "edits"},
            "/srv/x/../a": {"caps.session": 5}}})");
        QCOMPARE(settings.value().forFolder("/srv/a/b").sessionCap, 5);
        QCOMPARE(settings->forFolder("/srv/a/b").approve, ApprovalMode::All);
        QVERIFY(!settings->forFolder("/srv/a-b").sessionCap);
    }

    void aProjectCannotSetWhatAllProjectsShare() {
        for (const QByteArray key : {R"("servers": {})", R"("engine.contextWindow": 4096)", R"("timeoutSeconds": 5)"}) {
            const auto settings = load("{\"projects\": {\"/srv/a\": {\n" + key + "}}}");
            QVERIFY(!settings);
            QVERIFY2(settings.error().message.contains(QRegularExpression("line 2: .* is shared by all projects")),
                     qPrintable(settings.error().message));
        }
    }

    void aChangeKeepsTheRestAndABadOneIsRefused() {
        QVERIFY(load(R"({"context.prune": false, "approve": "edits", "servers": {"a": {"baseUrl": "x"}}})"));
        QVERIFY(changeSettings(m_home, {{{"context", "prune"}, true}, {{"servers", "a"}, {}}}));
        const auto settings = loadSettings(m_home);
        QVERIFY(settings.value().context.prune && settings->servers.isEmpty());
        QCOMPARE(settings->approve, ApprovalMode::Edits);

        const QByteArray before = saved();
        QVERIFY(!changeSettings(m_home, {{{"timeoutSeconds"}, -1}}));
        QCOMPARE(saved(), before);
    }
};

COPPICE_TEST(SettingsTest)

} // namespace coppice

#include "settings_test.moc"
