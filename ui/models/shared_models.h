#pragma once

#include "ui/models/engine_control.h"
#include "ui/models/model_selector.h"
#include "ui/workspace/model_choice.h"
#include "ui/workspace/workspace.h"

namespace coppice {

// Gives the view-models that several views share. Each is made on first use, as a child of what it serves.
class SharedModels : public QObject {
    Q_OBJECT
    QML_NAMED_ELEMENT(Models)
    QML_SINGLETON

public:
    using QObject::QObject;

    Q_INVOKABLE static coppice::SettingsEditor *editorOf(coppice::Workspace *workspace);
    Q_INVOKABLE static coppice::ServerList *serversOf(coppice::Workspace *workspace);
    Q_INVOKABLE static coppice::EngineControl *engineOf(coppice::Workspace *workspace);
    Q_INVOKABLE static coppice::ModelSelector *selectorForChoice(coppice::Workspace *workspace,
                                                                 coppice::ModelChoice *choice);
    Q_INVOKABLE static coppice::ModelSelector *selectorForSession(coppice::Workspace *workspace,
                                                                  coppice::SessionViewModel *session);
};

} // namespace coppice
