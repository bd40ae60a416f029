#include "engine/engine_thread.h"

#include "base/system.h"

namespace coppice {

Result<std::unique_ptr<EngineThread>> EngineThread::start(const Home &home, const QStringList &overrides) {
    return Engine::start(home, overrides).map([](std::unique_ptr<Engine> &&engine) {
        return std::unique_ptr<EngineThread>(new EngineThread(std::move(engine)));
    });
}

EngineThread::EngineThread(std::unique_ptr<Engine> engine) : m_home(engine->home()), m_engine(engine.release()) {
    shareOneHeap();
    connect(m_engine, &Engine::happened, this, &EngineThread::happened);
    connect(&m_thread, &QThread::finished, m_engine, &QObject::deleteLater);
    m_engine->moveToThread(&m_thread);
    // With few cores, the rows that a view waits for would queue behind two long reads.
    m_readers.setMaxThreadCount(std::max(QThread::idealThreadCount(), 4));
    m_thread.setObjectName(u"engine"_s);
    m_thread.start();
}

EngineThread::~EngineThread() {
    // Behind what was already asked, so that a last message or draft is still stored.
    QMetaObject::invokeMethod(m_engine, [this] { m_thread.quit(); });
    m_thread.wait();
    m_readers.clear();
    m_readers.waitForDone();
}

void EngineThread::perform(SessionId session, const command::Command &command) {
    QMetaObject::invokeMethod(m_engine, [engine = m_engine, session, command] { engine->perform(session, command); });
}

Result<const Store *> EngineThread::readerStore() {
    if (m_readerStores.hasLocalData())
        return m_readerStores.localData();
    return Store::open(m_home.storeFile()).map([&](Store &&store) -> const Store * {
        m_readerStores.setLocalData(new Store(std::move(store)));
        return m_readerStores.localData();
    });
}

} // namespace coppice
