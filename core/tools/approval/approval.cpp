#include "tools/approval/approval.h"

#include "tools/approval/grants.h"
#include "tools/approval/visible_text.h"

#include <atomic>

namespace coppice {
namespace {

QString cautionAbout(Permission::Kind kind) {
    switch (kind) {
    case Permission::Kind::ReadOutside:
    case Permission::Kind::WriteOutside:
        return u"This is outside the session's folder."_s;
    case Permission::Kind::Guarded:
        return u"This file may hold credentials, or decide what runs outside the sandbox."_s;
    case Permission::Kind::Unconfined:
        return u"There is no sandbox: this can reach all your files and the network."_s;
    case Permission::Kind::Unsandboxed:
        return u"Outside the sandbox, this can reach all your files and the network."_s;
    default:
        return {};
    }
}

Utf8 shownInFull(const Utf8 &text) {
    return withNothingHidden(QString::fromUtf8(text)).toUtf8();
}

} // namespace

std::optional<ApprovalRequest> approvalFor(const ToolCall &call, const ToolPlan &plan, const WorkFolder &folder,
                                           ApprovalMode mode) {
    if (modeAllows(mode, plan.needs) || rulesAllow(Grants::of(folder).rules, plan.needs, folder))
        return {};
    QStringList rules;
    for (const Rule &rule : rulesFor(plan.needs, folder))
        rules += rule.description();
    // Servers reuse call ids, and a late click must not approve the next call.
    static std::atomic<qint64> requests = 0;
    return ApprovalRequest{.id = QString::number(++requests),
                           .call = call,
                           .title = withNothingHidden(plan.title),
                           .command = shownInFull(plan.command),
                           .diff = shownInFull(plan.diff),
                           .caution = cautionAbout(plan.needs.kind),
                           .always = withNothingHidden(rules.join(", "_L1))};
}

Result<void> allowAlways(const Permission &permission, const WorkFolder &folder) {
    return Grants::change(folder, [&](Grants &grants) {
        for (const Rule &rule : rulesFor(permission, folder))
            if (!grants.rules.contains(rule))
                grants.rules += rule;
    });
}

ToolOutput refusal(const ApprovalAnswer &answer) {
    const Utf8 reason = answer.reason.trimmed().toUtf8();
    return ToolOutput::saying("The user denied this call, and nothing was done." +
                                  (reason.isEmpty() ? Utf8() : " Their reason: " + reason),
                              Outcome::Failed);
}

} // namespace coppice
