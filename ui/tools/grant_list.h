#pragma once

#include "tools/approval/grants.h"
#include "ui/costs/record_list.h"
#include "ui/costs/store_reading.h"
#include "ui/workspace/workspace.h"

namespace coppice {

struct GrantRow {
    Q_GADGET
    // The folder, on its first row only.
    Q_PROPERTY(QString heading MEMBER heading)
    Q_PROPERTY(QString description MEMBER description)

public:
    QString heading;
    QString description;
    QString folder;
    std::optional<Rule> rule; // none for the trust in the folder's settings
};

// All that the user has granted any folder, and whether the sandbox works.
class GrantList : public coppice::StoreReading {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(coppice::Workspace *workspace MEMBER m_workspace NOTIFY workspaceChanged REQUIRED)
    Q_PROPERTY(coppice::RecordList *rows READ rows CONSTANT)
    Q_PROPERTY(QString sandboxFault MEMBER m_sandboxFault NOTIFY changed)

public:
    explicit GrantList(QObject *parent = nullptr);

    RecordList *rows() { return &m_list; }
    Q_INVOKABLE void revoke(int row);

signals:
    void workspaceChanged();
    void failed(const QString &message);

protected:
    EngineThread *engine() const override { return m_workspace ? &m_workspace->engine() : nullptr; }
    Job job() override;

private:
    Workspace *m_workspace = nullptr;
    QList<GrantRow> m_rows;
    RecordList m_list{GrantRow::staticMetaObject, this};
    QString m_sandboxFault;
};

} // namespace coppice
