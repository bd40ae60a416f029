#include "rig.h"

#include <QFile>
#include <QTimer>

namespace coppice::test {

Rig::Rig(Options options) : model(options.window), m_options(std::move(options)) {
    m_options.settings.prepend(u"approve=all"_s);
    restart();
    Model chosen = model.server.model();
    if (m_options.adjust)
        m_options.adjust(chosen);
    session = must(engine->create({.model = chosen, .folder = folder.path(), .systemPrompt = m_options.systemPrompt}));
    must(engine->open(session));
}

void Rig::restart() {
    engine.reset();
    engine = must(Engine::start(Home::in(home.path()), m_options.settings));
    QObject::connect(engine.get(), &Engine::happened,
                     [this](SessionId, const event::Event &event) { events += event; });
    if (session != 0)
        must(engine->open(session));
}

void Rig::run(const command::Command &command) {
    qsizetype seen = events.size();
    start(command);
    waitUntil([&] {
        while (seen < events.size() && !std::holds_alternative<event::Settled>(events.at(seen)))
            ++seen;
        return seen < events.size();
    });
}

void Rig::waitUntil(const std::function<bool()> &condition, std::source_location where) const {
    const QDeadlineTimer deadline(std::chrono::seconds(60));
    QTimer wakeUp;
    wakeUp.start(20);
    while (!condition()) {
        if (deadline.hasExpired())
            qFatal("%s:%u: waited in vain. %s", where.file_name(), where.line(), qUtf8Printable(warnings()));
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
}

void Rig::pause() const {
    waitUntil([&] {
        return rewriteState() != RewriteStatus::State::Summarising && rewriteState() != RewriteStatus::State::Warming;
    });
}

void Rig::chatUntil(const std::function<bool()> &enough, bool pauses) {
    for (int left = 200; !enough(); --left) {
        if (left == 0)
            qFatal("The chat never got there. %s", qUtf8Printable(warnings()));
        ++pasted;
        say("DOC-" + QByteArray::number(pasted) + ". " + prose(m_options.window * 3 / 10, pasted));
        if (pauses)
            pause();
    }
}

QList<Compaction> Rig::compactions() const {
    QList<Compaction> found;
    for (const EntryPtr &entry : entries<Rewrite>())
        if (const auto &compaction = entry->as<Rewrite>()->compaction)
            found += *compaction;
    return found;
}

QString Rig::warnings() const {
    QStringList messages;
    for (const event::Warning &warning : all<event::Warning>())
        messages += warning.message;
    for (const event::Failed &failed : all<event::Failed>())
        messages += failed.error.message;
    return messages.join(u'\n');
}

void Rig::writeFile(const QString &name, const Utf8 &content) const {
    QFile file(folder.filePath(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
        qFatal("%s", qUtf8Printable(file.errorString()));
}

Utf8 Rig::readFile(const QString &name) const {
    QFile file(folder.filePath(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : Utf8();
}

ScriptedReply calling(const Seen &request, const QString &tool, const Utf8 &arguments) {
    return StrictModel::reply(request, {.calls = {{u"call_%1"_s.arg(request.number), tool, arguments}}});
}

} // namespace coppice::test
