#include "tools/builtin/builtin_tools.h"
#include "tools/shell/command_job.h"

namespace coppice {
namespace {

Result<ToolPlan> planBash(const ToolInput &input) {
    constexpr qint64 defaultSeconds = 120;
    constexpr qint64 mostSeconds = qint64{24} * 60 * 60;
    const Result<QString> command = input.text(u"command"_s);
    if (!command)
        return failure(command.error());
    if (command->trimmed().isEmpty() || command->contains(QChar::Null))
        return failure(ErrorCode::BadToolCall, u"The command is empty or holds a NUL character."_s);
    const Result<qint64> seconds = input.count(u"timeout"_s, defaultSeconds);
    if (!seconds)
        return failure(seconds.error());
    const Launch launch{.program = u"bash"_s,
                        .arguments = {u"-c"_s, *command},
                        .folder = input.folder.path,
                        .environment = commandEnvironment(),
                        .timeout = std::chrono::seconds(std::min(*seconds, mostSeconds))};
    return ToolPlan{.title = u"Run a command"_s,
                    .command = command->toUtf8(),
                    .needs = {Permission::Kind::Command, *command},
                    .start = [launch] { return startCommand(launch); }};
}

} // namespace

Tool bashTool() {
    return {{u"bash"_s,
             "Run a command in a new shell; what it starts ends with it. timeout is in seconds (120).",
             {R"({"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"integer"}},)"
              R"("required":["command"]})"}},
            planBash};
}

} // namespace coppice
