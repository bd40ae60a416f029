#include "ui/models/shared_models.h"

namespace coppice {
namespace {

template <typename T, typename Make>
T *childOf(QObject *owner, Make make) {
    if (!owner)
        return nullptr;
    T *child = owner->findChild<T *>(QString(), Qt::FindDirectChildrenOnly);
    return child ? child : make();
}

template <typename Target, typename Signal, typename Read>
ModelSelector *selectorOf(Workspace *workspace, Target *target, Signal changed, Read read,
                          ModelSelector::Deliver deliver) {
    return childOf<ModelSelector>(workspace ? target : nullptr, [&] {
        auto *selector = new ModelSelector(*SharedModels::serversOf(workspace), std::move(deliver), target);
        selector->follow(read());
        QObject::connect(target, changed, selector, [selector, read] { selector->follow(read()); });
        return selector;
    });
}

} // namespace

SettingsEditor *SharedModels::editorOf(Workspace *workspace) {
    return childOf<SettingsEditor>(workspace, [&] { return new SettingsEditor(workspace->engine(), workspace); });
}

ServerList *SharedModels::serversOf(Workspace *workspace) {
    return childOf<ServerList>(workspace,
                               [&] { return new ServerList(workspace->engine(), *editorOf(workspace), workspace); });
}

EngineControl *SharedModels::engineOf(Workspace *workspace) {
    return childOf<EngineControl>(
        workspace, [&] { return new EngineControl(workspace->engine(), *editorOf(workspace), workspace); });
}

ModelSelector *SharedModels::selectorForChoice(Workspace *workspace, ModelChoice *choice) {
    return selectorOf(
        workspace, choice, &ModelChoice::changed,
        [choice] { return Configuration{choice->model(), choice->generation(), choice->systemPrompt()}; },
        [choice](const Configuration &next) { choice->choose(next.model, next.generation, next.systemPrompt); });
}

ModelSelector *SharedModels::selectorForSession(Workspace *workspace, SessionViewModel *session) {
    return selectorOf(
        workspace, session, &SessionViewModel::setupChanged,
        [session] {
            const Setup &setup = session->setup();
            return Configuration{setup.model, setup.generation, setup.system.value(0).text};
        },
        [session](const Configuration &next) { session->perform(command::SwitchModel{next.model, next.generation}); });
}

} // namespace coppice
