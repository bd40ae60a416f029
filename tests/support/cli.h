#pragma once

#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

#include <chrono>
#include <functional>

// Waiting here runs the event loop, so a scripted server in the test's own thread goes on answering.
namespace coppice::test {

// Only what any program needs, and the options of the sanitizers.
QProcessEnvironment bareEnvironment();

// A home and a working folder of its own for coppice-cli, with none of the user's settings, keys or logs in reach.
class Cli {
public:
    struct Run {
        int status = -1;
        QByteArray out;
        QByteArray err;

        QJsonDocument json() const { return QJsonDocument::fromJson(out); }
    };

    Cli();

    QString home() const { return m_root.filePath(QStringLiteral("coppice")); }
    QString userHome() const { return m_root.filePath(QStringLiteral("user")); }
    QString folder() const { return m_root.filePath(QStringLiteral("project")); }
    void setVariable(const QString &name, const QString &value) { m_environment.insert(name, value); }

    Run run(const QStringList &arguments, const QByteArray &input = {}) const;
    void start(QProcess &process, const QStringList &arguments) const;

private:
    QTemporaryDir m_root;
    QProcessEnvironment m_environment;
};

// A running `coppice-cli chat --json`.
class CliChat {
public:
    using Matcher = std::function<bool(const QJsonObject &event)>;

    CliChat(const Cli &cli, const QStringList &arguments);
    ~CliChat();

    void send(const QJsonObject &command);
    // The next such event after the one last awaited; empty if the program ends or the patience runs out first.
    QJsonObject await(const Matcher &matches);
    QJsonObject await(const QString &type);
    // Sends a prompt, and gives the events up to its `settled`; none if that never comes.
    QList<QJsonObject> prompt(const QString &text);

    // Every event so far, or those of one type.
    QList<QJsonObject> events(const QString &type = {}) const;
    // From the `ready` event, once that has come.
    QString session() const;
    // The events and the standard error, for the message of a failed check.
    QByteArray transcript() const;

    void setPatience(std::chrono::seconds patience) { m_patience = patience; }
    // Ends the input, and gives the exit status.
    int finish();
    void kill();

private:
    QProcess m_process;
    QList<QJsonObject> m_events;
    QByteArray m_errors;
    qsizetype m_awaited = 0;
    std::chrono::seconds m_patience{60};
};

} // namespace coppice::test
