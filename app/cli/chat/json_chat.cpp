#include "json_chat.h"

#include "../subcommand.h"
#include "base/overloaded.h"
#include "interrupts.h"
#include "line_reader.h"

#include <QCoreApplication>
#include <QJsonDocument>
#include <QJsonObject>

namespace coppice::cli {
namespace {

template <typename Fill>
void say(const char *type, Fill fill) {
    JsonWriter json;
    json.object([&] { fill(json.field("type", type)); });
    print(json.bytes() + '\n');
}

void sayError(const Error &error) {
    say("error", [&](JsonWriter &json) { json.field("code", nameOf(error.code)).field("message", error.message); });
}

void sayStatus(const QString &state, const QString &detail) {
    say("status", [&](JsonWriter &json) { json.field("state", state).field("detail", detail); });
}

void sayEntry(const Entry &entry) {
    say("entry", [&](JsonWriter &json) {
        json.field("id", QString::number(entry.id)).key("parent");
        if (entry.parent == noEntry)
            json.value(nullptr);
        else
            json.value(QString::number(entry.parent));
        json.field("kind", nameOf(entry.kind()));
    });
}

void sayUsage(const Usage &usage) {
    say("usage", [&](JsonWriter &json) {
        json.field("prompt", usage.prompt()).field("output", usage.output).key("cached");
        if (usage.cacheReported)
            json.value(usage.cacheRead);
        else
            json.value(nullptr);
    });
}

void sayPreview(const RestorePreview &preview) {
    say("restore_preview", [&](JsonWriter &json) {
        json.field("diff", preview.diff.value_or(Utf8())).key("files").array([&] {
            for (const RestoredFile &file : preview.files)
                json.object([&] {
                    json.field("path", shownPath(file.change.path)).field("action", verbOf(file.change));
                    json.field("merged", file.handEdit == RestoredFile::HandEdit::Kept);
                    json.field("conflict", file.stays());
                });
        });
    });
}

void sayRestored(const Restored &restored) {
    say("restored", [&](JsonWriter &json) {
        json.field("entry", QString::number(restored.entry)).field("files", qint64{restored.files});
        json.field("conflicts", qint64{restored.conflicts}).field("undone", restored.undone);
    });
}

void sayEvent(const event::Event &event) {
    match(
        event, [](const event::Appended &appended) { sayEntry(*appended.entry); },
        [](const event::Streamed &streamed) {
            if (streamed.delta.kind != Delta::Kind::ToolCall)
                say(streamed.delta.kind == Delta::Kind::Text ? "delta" : "reasoning",
                    [&](JsonWriter &json) { json.field("text", streamed.delta.text); });
        },
        [](const event::Activity &activity) {
            const auto &progress = activity.progress;
            sayStatus(nameOf(activity.state),
                      progress ? u"%1 of %2 tokens"_s.arg(progress->processed).arg(progress->total) : activity.detail);
        },
        [](const RewriteStatus &status) { sayStatus(nameOf(status.state), status.detail); },
        [](const ContextGauge &gauge) {
            say("context",
                [&](JsonWriter &json) { json.field("tokens", gauge.total()).field("window", gauge.window); });
        },
        [](const event::Used &used) { sayUsage(used.usage); },
        [](const ApprovalRequest &request) {
            say("approval", [&](JsonWriter &json) {
                const QByteArray arguments =
                    QJsonDocument::fromJson(request.call.arguments).toJson(QJsonDocument::Compact);
                json.field("id", request.id).field("tool", request.call.tool).field("title", request.title);
                json.field("arguments", RawJson{arguments.isEmpty() ? "{}" : arguments});
                json.field("diff", request.diff).field("caution", request.caution).field("always", request.always);
            });
        },
        [](const RestorePreview &preview) { sayPreview(preview); },
        [](const Restored &restored) { sayRestored(restored); },
        [](const event::Returned &returned) {
            say("returned", [&](JsonWriter &json) { json.field("text", textOf(returned.blocks)); });
        },
        [](const event::ToolsChanged &tools) {
            say("tools", [&](JsonWriter &json) { json.field("waiting", tools.waiting); });
        },
        [](const event::Warning &warning) {
            say("warning", [&](JsonWriter &json) { json.field("message", warning.message); });
        },
        [](const event::Failed &failed) { sayError(failed.error); },
        [](const event::Settled &) { say("settled", [](JsonWriter &) {}); }, [](const auto &) {});
}

Result<void> obey(Conversation &conversation, const QByteArray &line) {
    QJsonParseError problem;
    const QJsonObject order = QJsonDocument::fromJson(toValidUtf8(line), &problem).object();
    if (problem.error != QJsonParseError::NoError)
        return failure(ErrorCode::BadInput,
                       u"A line of input is not JSON: %1 at byte %2."_s.arg(problem.errorString()).arg(problem.offset));
    const QString type = order[u"type"].toString();
    const Blocks message{Text{order[u"text"].toString().toUtf8()}};
    const EntryId entry = order[u"entry"].toVariant().toLongLong();
    if (type == u"prompt")
        conversation.enqueue(command::Send{message});
    else if (type == u"steer")
        conversation.steer(message);
    else if (type == u"stop")
        conversation.perform(command::Stop{});
    else if (type == u"retry")
        conversation.enqueue(command::Continue{});
    else if (type == u"goto")
        conversation.enqueue(command::GoTo{entry, order[u"summary"].toBool()});
    else if (type == u"compact")
        conversation.enqueue(command::Compact{order[u"instructions"].toString().toUtf8()});
    else if (type == u"preview_restore")
        conversation.enqueue(command::PreviewRestore{.withDiffs = true});
    else if (type == u"restore")
        conversation.restoreFiles(order[u"overwrite"].toBool());
    else if (type == u"unrestore")
        conversation.enqueue(command::UndoRestore{});
    else if (type == u"refresh")
        conversation.enqueue(command::RefreshSetup{});
    else if (type == u"leave_out")
        conversation.enqueue(command::LeaveOut{entry});
    else if (type == u"pin")
        conversation.perform(command::Pin{entry, order[u"pinned"].toBool(true)});
    else if (type == u"approve")
        conversation.perform(ApprovalAnswer{.id = order[u"id"].toVariant().toString(),
                                            .allow = order[u"allow"].toBool(),
                                            .reason = order[u"reason"].toString(),
                                            .always = order[u"always"].toBool()});
    else
        return failure(ErrorCode::BadInput, u"There is no input of the type \"%1\"."_s.arg(type));
    return {};
}

} // namespace

Result<void> chatInJson(Conversation &conversation) {
    LineReader input;
    const Interrupts interrupts;
    say("ready", [&](JsonWriter &json) { json.field("session", QString::number(conversation.session())); });
    QObject::connect(&conversation, &Conversation::happened, &input, sayEvent);
    QObject::connect(&interrupts, &Interrupts::interrupted, &input, &QCoreApplication::quit);
    QObject::connect(&input, &LineReader::ended, &input, [&] { conversation.endInput(); });
    QObject::connect(&input, &LineReader::lineRefused, &input, sayError);
    QObject::connect(&input, &LineReader::lineRead, &input, [&](const QByteArray &line) {
        if (const auto obeyed = line.trimmed().isEmpty() ? Result<void>() : obey(conversation, line); !obeyed)
            sayError(obeyed.error());
    });
    input.start();
    QCoreApplication::exec();
    return {};
}

} // namespace coppice::cli
