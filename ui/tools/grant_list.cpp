#include "ui/tools/grant_list.h"

#include "base/futures.h"
#include "engine/engine_thread.h"
#include "tools/approval/visible_text.h"
#include "tools/sandbox/sandbox.h"

namespace coppice {
namespace {

QString grantText(const Rule &rule) {
    if (rule.kind == Rule::Kind::Unsandboxed)
        return GrantList::tr("%1 (outside the sandbox)").arg(rule.subject);
    return rule.kind == Rule::Kind::Command ? rule.subject : rule.description();
}

QList<GrantRow> grantRowsIn(const Home &home) {
    QList<GrantRow> rows;
    for (const Grants &grants : Grants::all(home)) {
        QString heading = grants.folder;
        if (!grants.trustedDigest.isEmpty())
            rows += {std::exchange(heading, {}), GrantList::tr("its own settings and MCP servers"), grants.folder};
        for (const Rule &rule : grants.rules)
            rows += {std::exchange(heading, {}), withNothingHidden(grantText(rule)), grants.folder, rule};
    }
    return rows;
}

} // namespace

GrantList::GrantList(QObject *parent) : StoreReading(parent) {
    connect(this, &GrantList::workspaceChanged, this, &StoreReading::reload);
}

StoreReading::Job GrantList::job() {
    return [this, home = engine()->home()](const Store &, const Settings &settings) -> Show {
        return [this, rows = grantRowsIn(home), sandbox = findSandbox(settings.tools)] {
            m_rows = rows;
            m_list.fill(rows);
            m_sandboxFault = sandbox ? QString() : sandbox.error().message;
        };
    };
}

void GrantList::revoke(int row) {
    if (row < 0 || row >= m_rows.size())
        return;
    const auto takeBack = [granted = m_rows[row]](Engine &running) {
        const auto remove = [&](Grants &grants) {
            if (granted.rule)
                grants.rules.removeAll(*granted.rule);
            else
                grants.trustedDigest.clear();
        };
        return Grants::change({granted.folder, running.home()}, remove).and_then([&] {
            return running.reloadSettings();
        });
    };
    whenReady(engine()->call(takeBack), this, [this](const Result<void> &revoked) {
        if (!revoked)
            emit failed(revoked.error().message);
        reload();
    });
}

} // namespace coppice
