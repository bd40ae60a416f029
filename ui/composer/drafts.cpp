#include "ui/composer/drafts.h"

#include "base/futures.h"
#include "engine/engine_thread.h"

namespace coppice {

void Drafts::setWorkspace(Workspace *workspace) {
    m_workspace = workspace;
    // From the engine itself, since a message can come back from a session that could not be opened.
    connect(&workspace->engine(), &EngineThread::happened, this, [this](SessionId session, const event::Event &event) {
        if (Draft *draft = m_drafts.value(session))
            draft->receive(event);
    });
}

Draft *Drafts::of(int session) {
    Draft *&draft = m_drafts[session];
    if (!draft) {
        draft = new Draft(m_workspace->engine(), session, this);
        connect(draft, &Draft::failed, this, &Drafts::failed);
    }
    return draft;
}

void Drafts::send(SessionViewModel *session, bool steers) {
    Draft *draft = of(int(session->id()));
    if (!draft->isSendable())
        return;
    const Blocks message = draft->take();
    draft->holdUntilStored(message);
    session->send(message, steers);
}

void Drafts::start(ModelChoice *choice, const QString &folder) {
    if (m_starting || !of(0)->isSendable())
        return;
    m_starting = true;
    m_startError.clear();
    emit startChanged();
    const NewSession wanted{choice->model(), choice->generation(), folder, choice->systemPrompt()};
    whenReady(m_workspace->engine().call([wanted](Engine &engine) { return engine.create(wanted); }), this,
              [this](const Result<SessionId> &session) {
                  m_starting = false;
                  m_startError = session ? QString() : session.error().message;
                  emit startChanged();
                  if (!session)
                      return;
                  m_workspace->openSession(int(*session));
                  const Blocks message = of(0)->take();
                  if (message.isEmpty())
                      return;
                  of(int(*session))->holdUntilStored(message);
                  m_workspace->engine().perform(*session, command::Send{message});
              });
}

void Drafts::edit(SessionViewModel *session, int entry) {
    const Node *node = session->tree().find(entry);
    if (!node)
        return;
    const auto load = [id = session->id(), entry](const Store &store) { return writtenMessage(store, id, entry); };
    whenReady(m_workspace->engine().read(load), session,
              [self = QPointer(this), session, parent = node->parent](const Result<Blocks> &message) {
                  if (!self)
                      return;
                  if (!message) {
                      emit self->failed(message.error().message);
                      return;
                  }
                  session->view(int(parent));
                  self->of(int(session->id()))->takeBack(*message);
              });
}

} // namespace coppice
