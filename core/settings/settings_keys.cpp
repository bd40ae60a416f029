#include "settings/settings_keys.h"

#include "settings/mcp_keys.h"
#include "settings/service_table.h"

namespace coppice {
namespace {

using keys::choice, keys::count, keys::flag, keys::group, keys::named, keys::number, keys::oneOf, keys::Reader;
using keys::text;

constexpr double largestWindow = 100'000'000;

QStringList summaryWords() {
    return {"automatic", "replay", "serialised", "extractive"};
}

QStringList serviceIds() {
    QStringList ids;
    for (const Service &service : services())
        ids += service.id;
    return ids;
}

Reader contextReader(ContextSettings &context) {
    return group({
        {"thresholdPercent", count(context.thresholdPercent, 30, 95)},
        {"thresholdTokens", count(context.thresholdTokens, 500)},
        {"keptTokens", count(context.keptTokens, 0)},
        {"timing", choice(context.timing, {"background", "late", "blocking"})},
        {"summary", choice(context.summary, summaryWords())},
        {"summaryModel", text(context.summaryModel)},
        {"prune", flag(context.prune)},
        {"keepAlive", flag(context.keepAlive)},
        {"compactTool", flag(context.compactTool)},
        {"reusesPrefixes", flag(context.reusesPrefixes)},
        {"overlapsRequests", flag(context.overlapsRequests)},
        {"keepsTwoPrefixes", flag(context.keepsTwoPrefixes)},
        {"sharesCompute", flag(context.sharesCompute)},
    });
}

Reader serverReader(ServerSettings &server) {
    return group({
        {"service", oneOf(server.service, serviceIds())},
        {"baseUrl", text(server.baseUrl)},
        {"api", oneOf(server.api, wireFormatNames())},
        {"keyVariable", text(server.keyVariable)},
        {"keychain", flag(server.keychain)},
    });
}

Reader modelReader(ModelSettings &model) {
    return group({
        {"contextWindow", count(model.contextWindow, smallestWindow, largestWindow)},
        {"maxOutput", count(model.maxOutput, 1, largestWindow)},
        {"callsTools", flag(model.callsTools)},
        {"seesImages", flag(model.seesImages)},
        {"prices", keys::rates(model.prices)},
    });
}

Reader presetReader(Preset &preset) {
    return group({
        {"systemPrompt", text(preset.systemPrompt)},
        {"thinking", oneOf(preset.thinking, thinkingLevels())},
        {"temperature", number(preset.temperature, 0, 2)},
        {"topP", number(preset.topP, 0, 1)},
        {"contextWindow", count(preset.contextWindow, smallestWindow, largestWindow)},
        {"longCache", flag(preset.longCache)},
        {"extra",
         keys::jsonObject(preset.extra, {"model", "messages", "input", "system", "instructions", "tools", "stream",
                                         "max_tokens", "max_completion_tokens", "max_output_tokens"})},
    });
}

Reader engineReader(EngineSettings &engine) {
    return group({
        {"program", keys::path(engine.program)},
        {"modelFile", keys::path(engine.modelFile)},
        {"downloadUrl", text(engine.downloadUrl)},
        {"contextWindow", count(engine.contextWindow, smallestWindow, largestWindow)},
        {"arguments", keys::texts(engine.arguments)},
    });
}

Reader toolsReader(ToolSettings &tools) {
    return group({
        {"sandbox", flag(tools.sandbox)},
        {"network", flag(tools.network)},
        {"bubblewrap", keys::path(tools.bubblewrap)},
        {"writable", keys::texts(tools.writable)},
        {"readable", keys::texts(tools.readable)},
        {"hidden", keys::texts(tools.hidden)},
        {"passVariables", keys::texts(tools.passVariables)},
        {"timeoutSeconds", count(tools.timeoutSeconds, 1, 86'400)},
        {"instructionBytes", count(tools.instructionBytes, 0, 4'000'000)},
    });
}

Reader capsReader(Settings &settings) {
    return group({
        {"session", number(settings.sessionCap, 0)},
        {"day", number(settings.dailyCap, 0)},
        {"allowUnpriced", flag(settings.allowUnpriced)},
    });
}

std::optional<keys::Problem> contradictionIn(const ContextSettings &context) {
    using Summary = ContextSettings::Summary;
    const auto problem = [](const char *key, const QString &text) { return keys::Problem{{"context", key}, text}; };
    const QString summary = summaryWords().at(static_cast<int>(context.summary));

    if (context.keptTokens && context.thresholdTokens && *context.keptTokens >= *context.thresholdTokens)
        return problem("keptTokens",
                       u"is %1, but must be less than context.thresholdTokens, which is %2"_s.arg(*context.keptTokens)
                           .arg(*context.thresholdTokens));
    if (!context.summaryModel.isEmpty() &&
        (context.summary == Summary::Replay || context.summary == Summary::Extractive))
        return problem("summaryModel", u"is \"%1\", but context.summary is \"%2\", which uses no other model"_s.arg(
                                           context.summaryModel, summary));
    if (context.reusesPrefixes == false && context.keepsTwoPrefixes == true)
        return problem("keepsTwoPrefixes", u"is true, but context.reusesPrefixes is false"_s);
    return {};
}

} // namespace

keys::Reader settingsReader(Settings &settings) {
    return group({
        {"model", text(settings.model)},
        {"preset", text(settings.preset)},
        {"approve", choice(settings.approve, {"ask", "edits", "all"})},
        {"tools", toolsReader(settings.tools)},
        {"context", contextReader(settings.context)},
        {"servers", named(settings.servers, serverReader)},
        {"models", named(settings.models, modelReader)},
        {"mcpServers", mcpServersReader(settings.mcp)},
        {"mcpSwitches", mcpSwitchesReader(settings.mcp)},
        {"presets", named(settings.presets, presetReader)},
        {"engine", engineReader(settings.engine)},
        {"timeoutSeconds", number(settings.timeoutSeconds, 0.01, 86'400)},
        {"prices", keys::rates(settings.prices)},
        {"catalogueUrl", text(settings.catalogueUrl)},
        {"caps", capsReader(settings)},
    });
}

std::optional<keys::Problem> contradictionIn(const Settings &settings) {
    if (!settings.preset.isEmpty() && !settings.presets.contains(settings.preset))
        return keys::Problem{{"preset"}, u"is \"%1\", but \"presets\" has none of that name"_s.arg(settings.preset)};
    for (const auto &[id, model] : settings.models.asKeyValueRange())
        if (model.maxOutput && model.contextWindow && *model.maxOutput >= *model.contextWindow)
            return keys::Problem{{"models", id, "maxOutput"},
                                 u"is %1, but must be less than its contextWindow, which is %2"_s.arg(*model.maxOutput)
                                     .arg(*model.contextWindow)};
    return contradictionIn(settings.context);
}

} // namespace coppice
