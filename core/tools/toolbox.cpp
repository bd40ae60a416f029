#include "tools/toolbox.h"

#include "base/futures.h"
#include "tools/builtin/builtin_tools.h"
#include "tools/worker_job.h"

#include <QJsonDocument>
#include <QtConcurrentRun>

namespace coppice {
namespace {

Result<ToolPlan> planCall(const Tool &tool, const Utf8 &arguments, ToolInput input) {
    const auto document = QJsonDocument::fromJson(arguments.trimmed().isEmpty() ? "{}" : arguments);
    if (!document.isObject())
        return failure(
            ErrorCode::BadToolCall,
            u"The arguments were not valid. Call %1 again with one complete JSON object."_s.arg(tool.spec.name));
    input.arguments = document.object();
    return tool.plan(input);
}

} // namespace

Toolbox::Toolbox(const QString &folder, const Home &home, const Settings &settings, QObject *parent)
    : QObject(parent), m_folder(WorkFolder::of(folder, home)), m_settings(settings) {
    if (!folder.isEmpty())
        m_tools = {readTool(), writeTool(), editTool(), bashTool()};
}

void Toolbox::add(const ToolSpec &spec, std::function<Result<Utf8>(const QJsonObject &)> answer) {
    m_tools += Tool{spec, [answer = std::move(answer)](const ToolInput &input) -> Result<ToolPlan> {
                        return ToolPlan{.start = [answer, arguments = input.arguments] {
                            const Result<Utf8> text = answer(arguments);
                            return startReporting(text ? ToolOutput::saying(*text) : ToolOutput::failed(text.error()));
                        }};
                    }};
}

QList<Tool> Toolbox::allTools() const {
    QList<Tool> tools = m_tools;
    for (const auto &source : m_sources)
        tools += source();
    return tools;
}

QList<ToolSpec> Toolbox::specs() const {
    QList<ToolSpec> specs;
    for (const Tool &tool : allTools())
        specs += tool.spec;
    std::ranges::sort(specs, {}, &ToolSpec::name);
    return specs;
}

Result<Tool> Toolbox::find(const QString &name) const {
    QStringList names;
    for (const Tool &tool : allTools()) {
        if (tool.spec.name == name)
            return tool;
        names += tool.spec.name;
    }
    return failure(ErrorCode::BadToolCall, u"There is no tool \"%1\". The tools are: %2."_s.arg(
                                               name, names.isEmpty() ? u"none"_s : names.join(", "_L1)));
}

void Toolbox::run(const ToolCall &call, qint64 pageBytes) {
    Q_ASSERT(!m_planning && !m_asked && !m_job);
    m_call = call;
    const Result<Tool> tool = find(call.tool);
    if (!tool) {
        report(ToolOutput::failed(tool.error()));
        return;
    }
    m_planning = std::make_unique<QObject>();
    const ToolInput input{{}, m_folder, m_settings, m_scratch.path(), pageBytes};
    whenReady(QtConcurrent::run(toolWorkers(), planCall, *tool, call.arguments, input), m_planning.get(),
              [this](const Result<ToolPlan> &plan) {
                  m_planning.release()->deleteLater();
                  if (plan)
                      consider(*plan);
                  else
                      report(ToolOutput::failed(plan.error()));
              });
}

void Toolbox::consider(const ToolPlan &plan) {
    if (!plan.warning.isEmpty() && !m_warnings.contains(plan.warning)) {
        m_warnings += plan.warning;
        emit warned(plan.warning);
    }
    const std::optional<ApprovalRequest> request = approvalFor(m_call, plan, m_folder, m_settings.approve);
    if (!request) {
        watch(m_start(plan));
        return;
    }
    m_approvalId = request->id;
    m_asked = plan;
    emit approvalNeeded(*request);
}

void Toolbox::answer(const ApprovalAnswer &answer) {
    if (!m_asked || answer.id != m_approvalId)
        return;
    const ToolPlan plan = *std::exchange(m_asked, {});
    if (!answer.allow) {
        report(refusal(answer));
        return;
    }
    if (const Result<void> kept = answer.always ? allowAlways(plan.needs, m_folder) : Result<void>(); !kept)
        emit warned(u"This was allowed only once. "_s + kept.error().message);
    watch(m_start(plan));
}

void Toolbox::stop() {
    if (m_job) {
        m_job->stop();
    } else if (m_planning || m_asked) {
        m_planning.reset();
        m_asked.reset();
        report(ToolOutput::stopped());
    }
}

void Toolbox::report(const ToolOutput &output) {
    watch(startReporting(output));
}

void Toolbox::watch(std::unique_ptr<ToolJob> job) {
    m_job = std::move(job);
    connect(m_job.get(), &ToolJob::printed, this, &Toolbox::printed);
    connect(m_job.get(), &ToolJob::finished, this, [this](const ToolOutput &output) {
        m_job.release()->deleteLater();
        emit finished({m_call.id, m_call.tool, output.blocks, output.outcome, output.diff, output.prunable});
    });
}

} // namespace coppice
