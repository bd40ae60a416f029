#pragma once

#include "session/entry.h"
#include "settings/settings.h"
#include "tools/work_folder.h"

#include <QJsonObject>
#include <QObject>

namespace coppice {

struct ToolOutput {
    Blocks blocks;
    Outcome outcome = Outcome::Done;
    Utf8 diff;
    bool prunable = true;

    static ToolOutput saying(const Utf8 &text, Outcome outcome = Outcome::Done) { return {{Text{text}}, outcome}; }
    static ToolOutput failed(const Error &error) { return saying(error.message.toUtf8(), Outcome::Failed); }
    static ToolOutput stopped() { return saying("Stopped by the user.", Outcome::Stopped); }
};

// A call that is being carried out. It reports `finished` once, from the event loop, and ends silently if destroyed.
class ToolJob : public QObject {
    Q_OBJECT

public:
    // A job that cannot be broken off safely runs to its end.
    virtual void stop() {}

signals:
    void printed(const coppice::Utf8 &output);
    void finished(const coppice::ToolOutput &output);
};

// What a call needs leave for.
struct Permission {
    enum class Kind : quint8 {
        None,
        Edit,         // a file in the folder
        ReadOutside,  // of the folder
        WriteOutside, // of the folder
        Guarded,      // credentials, Coppice's own files, and files that decide what runs outside the sandbox
        Command,
        Unconfined,  // a command where there is no sandbox
        Unsandboxed, // a command that asks to leave the sandbox
        McpTool,
    };

    Kind kind = Kind::None;
    QString subject; // the path, the command or the tool
};

// What a call will do, worked out before anything is changed.
struct ToolPlan {
    QString title;
    Utf8 command;
    Utf8 diff;
    Permission needs;
    std::function<std::unique_ptr<ToolJob>()> start; // called in the toolbox's thread
    QString warning;                                 // for the user, once a session
};

struct ToolInput {
    QJsonObject arguments;
    WorkFolder folder;
    Settings settings;
    QString scratch; // holds the /tmp of the session's commands
    qint64 pageBytes = 0;

    Result<QString> text(const QString &name) const;
    // Small models often quote their numbers, so "12" counts too.
    Result<qint64> count(const QString &name, qint64 byDefault) const;
    Result<Place> place(const QString &name) const;
};

struct Tool {
    ToolSpec spec;
    // Runs on a worker. It may read, but changes nothing.
    std::function<Result<ToolPlan>(const ToolInput &)> plan;
};

} // namespace coppice
