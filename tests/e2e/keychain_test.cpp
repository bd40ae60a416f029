#include "support/cli.h"
#include "support/needs.h"
#include "support/scripted_server.h"
#include "support/test_registry.h"

#include <QScopeGuard>
#include <QTest>

namespace coppice::test {

class KeychainTest : public QObject {
    Q_OBJECT

private slots:
    void aSavedKeyComesBackFromARealKeychainAndStaysOutOfTheSettings() {
        COPPICE_NEEDS(programPath("gnome-keyring-daemon"));
        ScriptedServer server;
        server.enqueue(chatReply({.text = "Welcome."}));
        Cli cli;
        QFile settings(cli.home() + u"/settings.json"_s);
        QVERIFY(settings.open(QIODevice::WriteOnly));
        settings.write(QJsonDocument(QJsonObject{{"servers.box.baseUrl", server.origin()}}).toJson());
        settings.close();

        // A bus and a keychain of the test's own, which last until their input ends.
        QProcess bus;
        bus.setEnvironment({"PATH=" + qgetenv("PATH"), "HOME=" + cli.userHome(), "XDG_RUNTIME_DIR=" + cli.userHome()});
        bus.start("dbus-run-session", {"sh", "-c",
                                       "printf password | gnome-keyring-daemon --unlock --components=secrets >&2; "
                                       "echo $DBUS_SESSION_BUS_ADDRESS; cat"});
        const auto endBus = qScopeGuard([&] {
            bus.closeWriteChannel();
            bus.waitForFinished();
        });
        QTRY_VERIFY_WITH_TIMEOUT(bus.canReadLine(), 60'000);
        cli.setVariable("DBUS_SESSION_BUS_ADDRESS", QString::fromUtf8(bus.readLine().trimmed()));

        const Cli::Run saved = cli.run({"models", "--save-key", "box"}, "Bearer sk-in-the-keychain\r\n");
        QVERIFY2(saved.status == 0, saved.err);
        const Cli::Run chat = cli.run({"chat", "--model", "box/scripted", "-p", "Hello"});
        QVERIFY2(chat.out.contains("Welcome."), chat.err);
        QCOMPARE(server.requests().first().headers["authorization"], "Bearer sk-in-the-keychain");
        QVERIFY(settings.open(QIODevice::ReadOnly) && !settings.readAll().contains("sk-in"));

        cli.setVariable("DBUS_SESSION_BUS_ADDRESS", u"unix:path="_s + cli.userHome() + u"/no-bus"_s);
        const Cli::Run without = cli.run({"doctor"});
        QVERIFY2(without.status == 1 && without.out.contains("keychain cannot be used"), without.out);
    }
};

COPPICE_TEST(KeychainTest)

} // namespace coppice::test

#include "keychain_test.moc"
