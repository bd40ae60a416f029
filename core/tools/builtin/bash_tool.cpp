#include "tools/builtin/builtin_tools.h"
#include "tools/sandbox/confined_job.h"
#include "tools/sandbox/exposure.h"
#include "tools/sandbox/sandbox.h"
#include "tools/shell/environment.h"
#include "tools/shell/process_group.h"

namespace coppice {
namespace {

ToolPlan planLaunch(const ToolInput &input, const QString &command, const Launch &launch) {
    const ToolSettings &settings = input.settings.tools;
    ToolPlan plan{
        .title = u"Run a command"_s, .command = command.toUtf8(), .needs = {Permission::Kind::Command, command}};
    plan.start = [launch] { return startCommand(launch); };
    if (const Result<QString> sandbox = findSandbox(settings); !sandbox) {
        plan.needs.kind = Permission::Kind::Unconfined;
        if (settings.sandbox)
            plan.warning = u"Commands run with no sandbox: %1."_s.arg(sandbox.error().message);
    } else if (input.arguments[u"unsandboxed"].toVariant().toBool()) {
        plan.title = u"Run a command outside the sandbox"_s;
        plan.needs.kind = Permission::Kind::Unsandboxed;
    } else {
        plan.start = [launch, bubblewrap = *sandbox, input] { return startConfined(launch, bubblewrap, input); };
        for (const QString &named : settings.readable + settings.writable)
            if (leadsThroughFoldersLink(named, input.folder))
                plan.warning = u"The sandbox does not open %1, since commands can change a link on the way to it. "
                               u"Name the link's target in the settings."_s.arg(named);
    }
    return plan;
}

Result<ToolPlan> planBash(const ToolInput &input) {
    constexpr qint64 mostSeconds = qint64{24} * 60 * 60;
    constexpr qsizetype longestArgument = 131'000; // just under the kernel's limit
    const Result<QString> command = input.text(u"command"_s);
    if (!command)
        return failure(command.error());
    if (command->trimmed().isEmpty() || command->contains(QChar::Null))
        return failure(ErrorCode::BadToolCall, u"The command is empty or holds a NUL character."_s);
    if (command->toUtf8().size() > longestArgument)
        return failure(ErrorCode::BadToolCall, u"The command is over 128 kB. Write it to a file, and run that."_s);
    // With a trap, a stopped shell waits for the running command, which can then remove its lock files.
    const QString patience = u"trap 'exit 143' TERM; "_s;
    return input.count(u"timeout"_s, input.settings.tools.timeoutSeconds).map([&](qint64 seconds) {
        return planLaunch(
            input, *command,
            {.program = systemProgram(u"bash"_s),
             .arguments = {u"-c"_s, patience + *command},
             .folder = input.folder.path,
             .environment = commandEnvironment(input.settings.keyVariables(), input.settings.tools.passVariables),
             .timeout = std::chrono::seconds(std::min(seconds, mostSeconds))});
    });
}

} // namespace

Tool bashTool() {
    return {{u"bash"_s,
             "Run a command in a new, sandboxed shell; what it starts ends with it. timeout is in seconds. "
             "Git commands that write need unsandboxed.",
             {R"({"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"integer"},)"
              R"("unsandboxed":{"type":"boolean"}},"required":["command"]})"}},
            planBash};
}

} // namespace coppice
