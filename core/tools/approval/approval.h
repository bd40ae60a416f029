#pragma once

#include "settings/settings.h"
#include "tools/tool.h"

namespace coppice {

// A call that waits for the user's word.
struct ApprovalRequest {
    QString id;
    ToolCall call;
    QString title; // such as "Edit src/lexer.cpp"
    Utf8 command;
    Utf8 diff;
    QString caution; // what is unusual about it, such as that it runs outside the sandbox
    QString always;  // what "always" would allow in this folder; empty if that is not on offer
};

struct ApprovalAnswer {
    QString id;
    bool allow = false;
    QString reason; // for the model, after a refusal
    bool always = false;
};

// Nothing, if the mode or a rule of the folder allows the plan.
std::optional<ApprovalRequest> approvalFor(const ToolCall &call, const ToolPlan &plan, const WorkFolder &folder,
                                           ApprovalMode mode);
Result<void> allowAlways(const Permission &permission, const WorkFolder &folder);
ToolOutput refusal(const ApprovalAnswer &answer);

} // namespace coppice
