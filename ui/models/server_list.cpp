#include "ui/models/server_list.h"

#include "base/futures.h"
#include "engine/engine_thread.h"
#include "providers/servers/choices.h"
#include "providers/servers/server_directory.h"

namespace coppice {

ServerList::ServerList(EngineThread &engine, SettingsEditor &editor, QObject *parent)
    : QAbstractListModel(parent), m_engine(engine), m_editor(editor) {}

QHash<int, QByteArray> ServerList::roleNames() const {
    return {{TitleRole, "title"},   {SummaryRole, "summary"}, {AdviceRole, "advice"},
            {FailedRole, "failed"}, {ListedRole, "listed"},   {BuiltInRole, "builtIn"}};
}

QVariant ServerList::data(const QModelIndex &index, int role) const {
    const ServerReport report = m_reports.value(index.row());
    switch (role) {
    case TitleRole:
        return report.title();
    case SummaryRole:
        return summaryOf(report);
    case AdviceRole:
        return report.advice.join(u'\n');
    case FailedRole:
        return report.error.has_value();
    case ListedRole:
        return !report.server.name.isEmpty();
    case BuiltInRole:
        return report.server.service == managedService;
    default:
        return {};
    }
}

QString ServerList::summaryOf(const ServerReport &report) {
    if (report.error)
        return report.error->message;
    if (report.isUnasked)
        return tr("%1 is set. Nothing is sent until you choose this service.").arg(report.server.keyVariable);
    if (report.models.size() == 1)
        return tr("%1, with a window of %2 tokens")
            .arg(report.models.first().id, shortCount(report.models.first().contextWindow));
    return report.models.isEmpty() ? tr("It has no models yet.") : tr("%1 models").arg(report.models.size());
}

void ServerList::refresh() {
    const auto ask = [this, round = ++m_round](auto question, QList<ServerReport> &answers) {
        whenReady(m_engine.call([question](Engine &engine) { return std::invoke(question, engine.models().servers()); })
                      .unwrap(),
                  this, [this, round, &answers](const QList<ServerReport> &reports) {
                      if (round != m_round)
                          return;
                      answers = reports;
                      --m_unanswered;
                      show();
                      emit searchingChanged();
                  });
    };
    m_unanswered = 2;
    emit searchingChanged();
    ask(&ServerDirectory::inspectChosen, m_chosen);
    ask(&ServerDirectory::discover, m_found);
}

void ServerList::show() {
    const QList<ServerReport> reports = m_chosen + m_found;
    if (reports == m_reports)
        return;
    beginResetModel();
    m_reports = reports;
    endResetModel();
    emit reportsChanged();
}

void ServerList::adopt(int row) {
    if (row < 0 || row >= rowCount())
        return;
    const Server server = m_reports.at(row).server;
    m_editor.change({serverEntry(nameFor(server, m_editor.settings()), server)}, this,
                    [this](const Result<void> &) { refresh(); });
}

void ServerList::remove(int row) {
    const Server server = m_reports.value(row).server;
    if (server.name.isEmpty())
        return;
    QList<SettingChange> changes{{{u"servers"_s, server.name}, {}}};
    if (m_editor.settings().model.startsWith(server.name + u'/'))
        changes += {{u"model"_s}, {}};
    if (server.keychain)
        m_engine.call([server](Engine &engine) { engine.models().servers().keys().save(server.baseUrl, {}); });
    m_editor.change(changes, this, [this](const Result<void> &) { refresh(); });
}

} // namespace coppice
