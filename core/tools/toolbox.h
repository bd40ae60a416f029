#pragma once

#include "session/entry.h"
#include "settings/settings.h"

#include <QObject>

namespace coppice {

// A call that waits for the user's word.
struct ApprovalRequest {
    QString id;
    ToolCall call;
    QString title; // such as "Edit src/lexer.cpp"
    Utf8 command;
    Utf8 diff;
};

struct ApprovalAnswer {
    QString id;
    bool allow = false;
    QString reason; // for the model, after a refusal
};

// The tools of one session. It runs one call at a time, and asks first where the settings say so.
class Toolbox : public QObject {
    Q_OBJECT

public:
    // With no folder there are no tools for files or commands. `home` and `settings` must outlive the toolbox.
    Toolbox(const QString &folder, const Home &home, const Settings &settings, QObject *parent = nullptr);

    // Adds a tool that needs no approval and answers at once.
    void add(const ToolSpec &spec, std::function<Result<Utf8>(const QJsonObject &arguments)> answer);
    // In canonical order.
    QList<ToolSpec> specs() const;

    // Reports `finished` exactly once, never before it returns: also for an unknown tool, bad arguments, a refusal or
    // a stop. The result's text is whole, since spilling comes later; but `read` ends its page at `pageBytes`.
    void run(const ToolCall &call, qint64 pageBytes);
    void answer(const ApprovalAnswer &answer);
    void stop();

signals:
    void approvalNeeded(const coppice::ApprovalRequest &request);
    void printed(const coppice::Utf8 &output);
    void finished(const coppice::ToolResult &result);
};

} // namespace coppice
