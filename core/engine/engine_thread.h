#pragma once

#include "engine/engine.h"

#include <QPromise>
#include <QThread>
#include <QThreadPool>
#include <QThreadStorage>
#include <QtConcurrentRun>

namespace coppice {

// Gives the engine a thread of its own, so that the window only draws. Take the futures' results with whenReady().
class EngineThread : public QObject {
    Q_OBJECT

public:
    static Result<std::unique_ptr<EngineThread>> start(const Home &home, const QStringList &overrides = {});
    ~EngineThread() override;

    const Home &home() const { return m_home; }

    // Runs `work(Engine &)` in the engine's thread, in the order asked. If it returns a QFuture, unwrap() the result.
    template <typename Work>
    auto call(Work work) {
        using Value = std::invoke_result_t<Work, Engine &>;
        const auto promise = std::make_shared<QPromise<Value>>();
        promise->start();
        QMetaObject::invokeMethod(m_engine, [engine = m_engine, promise, work = std::move(work)] {
            if constexpr (std::is_void_v<Value>)
                work(*engine);
            else
                promise->addResult(work(*engine));
            promise->finish();
        });
        return promise->future();
    }

    // Runs `work(const Store &)`, which returns a Result, on a worker with a connection of its own.
    template <typename Work>
    auto read(Work work) {
        return QtConcurrent::run(&m_readers, [this, work = std::move(work)] {
            return readerStore().and_then([&](const Store *store) { return work(*store); });
        });
    }

    void perform(SessionId session, const command::Command &command);

signals:
    void happened(coppice::SessionId session, const coppice::event::Event &event);

private:
    explicit EngineThread(std::unique_ptr<Engine> engine);
    Result<const Store *> readerStore();

    Home m_home;
    QThread m_thread;
    Engine *m_engine;
    QThreadStorage<Store *> m_readerStores;
    QThreadPool m_readers;
};

} // namespace coppice
