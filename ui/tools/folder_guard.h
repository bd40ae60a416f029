#pragma once

#include "tools/approval/trust.h"
#include "ui/costs/store_reading.h"
#include "ui/workspace/workspace.h"

namespace coppice {

// What the user should know about a folder: settings that wait for trust, and a missing sandbox.
class FolderGuard : public coppice::StoreReading {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(coppice::Workspace *workspace MEMBER m_workspace NOTIFY sourceChanged REQUIRED)
    Q_PROPERTY(QString folder MEMBER m_folder NOTIFY sourceChanged)
    // Empty unless the folder has settings that are not trusted.
    Q_PROPERTY(QString untrusted READ untrusted NOTIFY changed)
    // Why the folder's settings cannot be used or trusted.
    Q_PROPERTY(QString fault MEMBER m_fault NOTIFY changed)
    // Why there is no sandbox; empty if there is one.
    Q_PROPERTY(QString sandboxFault MEMBER m_sandboxFault NOTIFY changed)

public:
    explicit FolderGuard(QObject *parent = nullptr);

    QString untrusted() const { return m_untrusted.shown(); }
    // Trusts what `untrusted` shows.
    Q_INVOKABLE void trust();

signals:
    void sourceChanged();

protected:
    EngineThread *engine() const override { return m_workspace ? &m_workspace->engine() : nullptr; }
    Job job() override;

private:
    Workspace *m_workspace = nullptr;
    QString m_folder;
    FolderSettings m_untrusted;
    QString m_fault;
    QString m_sandboxFault;
};

} // namespace coppice
