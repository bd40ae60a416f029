#include "ui/models/model_offers.h"

namespace coppice {

QHash<int, QByteArray> ModelOffers::roleNames() const {
    return {{LabelRole, "label"},
            {FactsRole, "facts"},
            {ServerRole, "server"},
            {FailedRole, "failed"},
            {CurrentRole, "current"}};
}

QVariant ModelOffers::data(const QModelIndex &index, int role) const {
    const Row row = m_rows.value(index.row());
    const ServerReport report = m_reports.value(row.server);
    switch (role) {
    case LabelRole:
        if (row.model)
            return row.model->id;
        if (report.error)
            return report.error->code == ErrorCode::Authentication ? tr("Enter its key…")
                                                                   : tr("Not available. See why…");
        return report.isUnasked ? tr("Use the key in %1").arg(report.server.keyVariable)
                                : ServerList::summaryOf(report);
    case FactsRole:
        return row.model ? factsOf(*row.model, m_servers->editor().settings()) : QString();
    case ServerRole:
        return report.title();
    case FailedRole:
        return report.error.has_value();
    case CurrentRole:
        return m_selector && row.model && row.model->id == m_selector->model().id &&
               row.model->baseUrl == m_selector->model().baseUrl;
    default:
        return {};
    }
}

void ModelOffers::setServers(ServerList *servers) {
    m_servers = servers;
    if (servers)
        connect(servers, &ServerList::reportsChanged, this, &ModelOffers::rebuild);
    rebuild();
}

void ModelOffers::setFilter(const QString &filter) {
    m_filter = filter;
    rebuild();
}

void ModelOffers::activate(int row) {
    if (row < 0 || row >= rowCount())
        return;
    const Row offer = m_rows.at(row);
    const ServerReport report = m_reports.at(offer.server);
    if (offer.model) {
        m_selector->pick(report.server, offer.model->id, m_oneOff);
        emit picked();
    } else if (report.isUnasked) {
        m_servers->adopt(offer.server);
    } else {
        emit mendingRequested();
    }
}

void ModelOffers::rebuild() {
    const QStringList words = m_filter.split(u' ', Qt::SkipEmptyParts);
    const auto fits = [&](const QString &text) {
        return std::ranges::all_of(words,
                                   [&](const QString &word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    beginResetModel();
    m_reports = m_servers ? m_servers->reports() : QList<ServerReport>();
    m_rows.clear();
    for (int server = 0; server < m_reports.size(); ++server) {
        const ServerReport &report = m_reports.at(server);
        const QString title = report.title();
        if (report.models.isEmpty() && fits(title))
            m_rows += Row{server};
        for (const Model &model : report.models)
            if (fits(title + u' ' + model.id))
                m_rows += Row{server, model};
    }
    endResetModel();
    emit changed();
}

} // namespace coppice
