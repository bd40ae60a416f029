#pragma once

#include "ui/workspace/workspace.h"

#include <QAbstractListModel>

namespace coppice {

// A list model that is made in QML and handed the workspace, once. Name it with its namespace as a base, or
// qmllint does not find it.
class WorkspaceList : public QAbstractListModel {
    Q_OBJECT
    QML_ANONYMOUS
    Q_PROPERTY(coppice::Workspace *workspace READ workspace WRITE setWorkspace NOTIFY attached REQUIRED)

public:
    using QAbstractListModel::QAbstractListModel;

    Workspace *workspace() const { return m_workspace; }
    void setWorkspace(Workspace *workspace) {
        if (!m_workspace && workspace) {
            m_workspace = workspace;
            emit attached();
        }
    }

signals:
    void attached();

private:
    Workspace *m_workspace = nullptr;
};

} // namespace coppice
