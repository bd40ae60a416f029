#include "ui/models/server_form.h"

#include "base/futures.h"
#include "engine/engine_thread.h"
#include "providers/servers/choices.h"
#include "providers/servers/server_directory.h"
#include "providers/services.h"

namespace coppice {
namespace {

QStringList offeredServices() {
    QStringList ids{QString()};
    for (const Service &service : services())
        if (service.id != managedService)
            ids += service.id;
    return ids;
}

QStringList offeredApis() {
    return QStringList{QString()} + wireFormatNames();
}

} // namespace

QStringList ServerForm::serviceTitles() {
    QStringList titles;
    for (const QString &id : offeredServices())
        titles += id.isEmpty() ? tr("Detect") : serviceNamed(id).title;
    return titles;
}

QStringList ServerForm::apiTitles() {
    return {tr("The service's own"), tr("Chat Completions"), tr("Anthropic Messages"), tr("OpenAI Responses"),
            tr("Ollama chat")};
}

QString ServerForm::usualAddress() const {
    return serviceNamed(offeredServices().value(m_service)).addresses.value(0);
}

QString ServerForm::usualVariable() const {
    return usualKeyVariable(serviceNamed(offeredServices().value(m_service)),
                            baseUrlFrom(m_baseUrl).value_or(usualAddress()));
}

void ServerForm::edit(int row) {
    m_original = m_servers->reports().value(row).server;
    m_service = int(std::max<qsizetype>(0, offeredServices().indexOf(m_original.service)));
    m_api = int(std::max<qsizetype>(0, offeredApis().indexOf(m_original.api)));
    m_baseUrl = m_original.baseUrl;
    m_key.clear();
    m_keyVariable = m_original.keyVariable == usualVariable() ? QString() : m_original.keyVariable;
    emit edited();
    tell({}, false);
}

Result<Server> ServerForm::server() const {
    if (m_baseUrl.trimmed().isEmpty() && usualAddress().isEmpty())
        return failure(ErrorCode::BadInput, tr("Type the server's address, or choose a service."));
    // A key pasted here would end up in the settings file.
    if (!m_keyVariable.trimmed().contains(QRegularExpression(u"^([A-Z_][A-Z0-9_]*|[a-z_]*)$"_s)))
        return failure(ErrorCode::BadInput,
                       tr("That is not the name of a variable. A key belongs in the field above it."));
    const ServerSettings typed{offeredServices().value(m_service), m_baseUrl.trimmed(), offeredApis().value(m_api),
                               m_keyVariable.trimmed()};
    return serverFrom({}, typed).map([this](Server server) {
        server.name = m_original.name;
        server.keychain = m_original.keychain && server.baseUrl == m_original.baseUrl;
        return server;
    });
}

void ServerForm::test() {
    const Result<Server> typed = server();
    tell(typed ? tr("Asking %1…").arg(typed->baseUrl) : typed.error().message, !typed, typed.has_value());
    if (!typed)
        return;
    const auto inspect = [server = *typed, key = m_key](Engine &engine) {
        return engine.models().servers().inspect(server, key);
    };
    whenReady(m_servers->engine().call(inspect).unwrap(), this, [this, round = m_round](const ServerReport &report) {
        if (round != m_round)
            return;
        const QString connected = tr("Connected to %1: %2").arg(report.title(), ServerList::summaryOf(report));
        tell(report.error ? report.error->message : (QStringList{connected} + report.advice).join(u"\n\n"_s),
             report.error.has_value());
    });
}

void ServerForm::save() {
    const Result<Server> typed = server();
    const Result<QByteArray> key = typed.and_then([this](const Server &) { return keyFrom(m_key); });
    tell(key ? QString() : key.error().message, !key, key.has_value());
    if (!key)
        return;
    if (key->isEmpty()) {
        write(*typed);
        return;
    }
    const auto keep = [baseUrl = typed->baseUrl, key = *key](Engine &engine) {
        return engine.models().servers().keys().save(baseUrl, key);
    };
    whenReady(m_servers->engine().call(keep).unwrap(), this, [this, server = *typed](const Result<void> &kept) mutable {
        server.keychain = true;
        if (kept)
            write(server);
        else
            tell(kept.error().message, true);
    });
}

void ServerForm::write(const Server &server) {
    SettingsEditor &editor = m_servers->editor();
    editor.change({serverEntry(nameFor(server, editor.settings()), server)}, this, [this](const Result<void> &written) {
        tell(written ? QString() : written.error().message, !written);
        if (!written)
            return;
        edit(-1);
        m_servers->refresh();
        emit saved();
    });
}

// An answer that is still on its way no longer counts.
void ServerForm::tell(const QString &outcome, bool failed, bool busy) {
    ++m_round;
    m_outcome = outcome;
    m_failed = failed;
    m_busy = busy;
    emit outcomeChanged();
}

} // namespace coppice
