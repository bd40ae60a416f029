#include "ui/tools/folder_guard.h"

#include "base/futures.h"
#include "engine/engine_thread.h"
#include "tools/sandbox/sandbox.h"

namespace coppice {

FolderGuard::FolderGuard(QObject *parent) : StoreReading(parent) {
    connect(this, &FolderGuard::sourceChanged, this, [this] {
        m_untrusted = {};
        emit changed();
        reload();
    });
}

StoreReading::Job FolderGuard::job() {
    return [this, path = m_folder, home = engine()->home()](const Store &, const Settings &users) -> Show {
        const WorkFolder folder = WorkFolder::of(path, home);
        const Result<FolderSettings> own = FolderSettings::of(folder);
        const Result<QString> sandbox = path.isEmpty() ? QString() : findSandbox(settingsInFolder(users, folder).tools);
        return [this, path, own, sandbox, waits = own && !own->isTrusted()] {
            if (m_folder != path)
                return;
            m_untrusted = waits ? *own : FolderSettings();
            m_fault = own ? QString() : own.error().message;
            m_sandboxFault = sandbox ? QString() : sandbox.error().message;
        };
    };
}

void FolderGuard::trust() {
    if (!engine() || m_untrusted.isEmpty())
        return;
    const auto grant = [seen = m_untrusted](Engine &running) {
        return seen.trust().and_then([&] { return running.reloadSettings(); });
    };
    whenReady(engine()->call(grant), this, [this](const Result<void> &trusted) {
        if (trusted) {
            reload();
            return;
        }
        m_fault = trusted.error().message;
        emit changed();
    });
}

} // namespace coppice
