#include "director.h"

#include "base/overloaded.h"
#include "shop.h"

#include <QProcessEnvironment>

namespace coppice::demo {
namespace {

using namespace std::chrono_literals;

constexpr qint64 demoWindow = 32'000;

// The user's keys, instructions, logs and servers are all out of the demo's reach.
void forgetTheUser(const QString &home) {
    for (const QString &name : QProcessEnvironment::systemEnvironment().keys())
        if (name.endsWith(u"_KEY") || name.endsWith(u"_TOKEN") || name.endsWith(u"_HOME") || name.startsWith(u"PI_") ||
            name.startsWith(u"CLAUDE_"))
            qunsetenv(qPrintable(name));
    qputenv("HOME", QFile::encodeName(home));
    qputenv("COPPICE_LOCAL_SERVERS", "");
}

} // namespace

Result<std::unique_ptr<Director>> Director::prepare(bool hurries) {
    std::unique_ptr<Director> director(new Director(hurries));
    return director->startEngine().map([&] { return std::move(director); });
}

Director::Director(bool hurries) : m_hurries(hurries), m_model(demoWindow) {
    m_model.onTurn = [this](const test::Seen &request) {
        return reply(request, m_move.answers.isEmpty() ? test::Answer{scriptedApology()} : m_move.answers.takeFirst(),
                     400ms);
    };
    m_model.onSummary = [this](const test::Seen &request) { return reply(request, {scriptedSummary()}, 3500ms); };
    m_model.onWarmUp = [this](const test::Seen &request) {
        return reply(request, {.text = "ok", .cutOff = true}, 500ms);
    };
    m_pause.setSingleShot(true);
    m_pause.callOnTimeout(this, &Director::goOn);
}

Result<void> Director::startEngine() {
    if (!m_root.isValid())
        return failure(ErrorCode::Storage, u"Cannot make a temporary folder: %1."_s.arg(m_root.errorString()));
    forgetTheUser(m_root.path());
    const NewSession wanted{.model = m_model.server.model(), .folder = m_root.filePath(u"shop"_s)};
    // It is warmed as a local server is, and priced as a hosted one.
    const QStringList settings{u"approve=all"_s, u"context.sharesCompute=true"_s, u"context.overlapsRequests=true"_s,
                               u"prices=3,15,0.3,3"_s};
    return writeShop(wanted.folder)
        .and_then([&] { return EngineThread::start(Home::in(m_root.filePath(u"coppice"_s)), settings); })
        .and_then([&](std::unique_ptr<EngineThread> engine) {
            m_engine = std::move(engine);
            return m_engine->call([&](Engine &running) { return running.create(wanted); }).result();
        })
        .map([&](SessionId session) { m_session = session; });
}

void Director::start() {
    connect(m_engine.get(), &EngineThread::happened, this, [this](SessionId session, const event::Event &event) {
        if (session == m_session && !m_isOver)
            observe(event);
    });
    pauseFor(1s);
}

test::ScriptedReply Director::reply(const test::Seen &request, const test::Answer &answer,
                                    std::chrono::milliseconds duration) const {
    const test::ScriptedReply whole = test::StrictModel::reply(request, answer);
    return m_hurries ? whole : whole.paced(duration / whole.pieces.size());
}

void Director::observe(const event::Event &event) {
    match(
        event, [&](const event::Appended &appended) { m_progress.entries += appended.entry; },
        [&](const RewriteStatus &status) { m_progress.rewrite = status.state; },
        [&](const event::Settled &) { pauseFor(600ms); },
        [&](const event::Failed &failed) {
            m_isOver = true;
            m_outcome = failure(failed.error);
            emit finished();
        },
        [](const auto &) {});
}

void Director::goOn() {
    using enum RewriteStatus::State;
    if (m_isOver)
        return;
    if (m_progress.rewrite == Warming || (m_progress.rewrite == Summarising && m_move.awaitsBackground)) {
        m_pause.start(m_hurries ? 10ms : 700ms);
        return;
    }
    if (const std::optional<Move> move =
            m_scene < 0 ? std::nullopt : m_scenes.at(m_scene).move(m_moves++, m_progress)) {
        m_move = *move;
        m_engine->perform(m_session, m_move.command);
    } else if (++m_scene < m_scenes.size()) {
        m_moves = 0;
        emit sceneBegan(m_scenes.at(m_scene).title, m_scenes.at(m_scene).caption);
        pauseFor(2s);
    } else {
        m_isOver = true;
        emit finished();
    }
}

void Director::pauseFor(std::chrono::milliseconds time) {
    m_pause.start(m_hurries ? 0ms : time);
}

} // namespace coppice::demo
