#pragma once

#include "settings/settings.h"
#include "tools/tool.h"

namespace coppice {

// Something that the user has allowed for good in one folder.
struct Rule {
    enum class Kind : quint8 { Edits, Read, Write, Prefix, Command, Unsandboxed, McpTool };

    Kind kind = Kind::Edits;
    QString subject;

    // Goes on from "Always allow".
    QString description() const;

    bool operator==(const Rule &) const = default;
};

bool modeAllows(ApprovalMode mode, const Permission &permission);
bool rulesAllow(const QList<Rule> &rules, const Permission &permission, const WorkFolder &folder);
// What "always" adds; none where the user must be asked every time.
QList<Rule> rulesFor(const Permission &permission, const WorkFolder &folder);

} // namespace coppice
