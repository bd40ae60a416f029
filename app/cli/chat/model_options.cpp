#include "model_options.h"

#include "../value_of.h"
#include "providers/servers/server_directory.h"
#include "settings/service_table.h"

#include <QDir>

namespace coppice::cli {
namespace {

Result<qint64> countFrom(const QCommandLineParser &parser, const QString &name, qint64 least, qint64 otherwise) {
    if (!parser.isSet(name))
        return otherwise;
    const qint64 count = parser.value(name).toLongLong();
    if (count < least)
        return failure(ErrorCode::Usage,
                       u"--%1 takes a whole number of tokens from %2 up, not \"%3\"."_s.arg(name).arg(least).arg(
                           parser.value(name)));
    return count;
}

Result<void> checkWord(const QCommandLineParser &parser, const QString &name, const QStringList &words) {
    if (!parser.isSet(name) || words.contains(parser.value(name)))
        return {};
    return failure(ErrorCode::Usage,
                   u"--%1 takes one of %2, not \"%3\"."_s.arg(name, words.join(u", "_s), parser.value(name)));
}

} // namespace

void addModelOptions(QCommandLineParser &parser) {
    parser.addOptions({
        {u"base-url"_s, u"The server, such as http://127.0.0.1:8080/v1. COPPICE_API_KEY is its key."_s, u"URL"_s},
        {u"api"_s, u"Its wire format: %1."_s.arg(wireFormatNames().join(u", "_s)), u"NAME"_s},
        {u"model"_s, u"The model, as ID or SERVER/ID."_s, u"ID"_s},
        {u"context-window"_s, u"The model's window, in tokens."_s, u"N"_s},
        {u"max-output"_s, u"The longest reply, in tokens."_s, u"N"_s},
        {u"prices"_s, u"Dollars a million tokens."_s, u"INPUT,OUTPUT,READ,WRITE"_s},
        {u"set"_s, u"Overrides a setting. May be repeated."_s, u"KEY=VALUE"_s},
    });
}

QStringList overridesFrom(const QCommandLineParser &parser) {
    QStringList overrides = parser.values(u"set"_s);
    if (parser.isSet(u"prices"_s))
        overrides += u"prices="_s + parser.value(u"prices"_s);
    return overrides;
}

bool namesAModel(const QCommandLineParser &parser) {
    const QStringList options{u"base-url"_s, u"api"_s, u"model"_s, u"context-window"_s, u"max-output"_s};
    return std::ranges::any_of(options, [&](const QString &option) { return parser.isSet(option); });
}

Result<Model> modelFrom(const QCommandLineParser &parser, Engine &engine, const Model &present) {
    const bool another = parser.isSet(u"base-url"_s) || parser.isSet(u"model"_s) || present.baseUrl.isEmpty();
    Model wanted = another ? Model{parser.value(u"model"_s), {}, parser.value(u"base-url"_s)} : present;
    const Settings settings = engine.settings().forFolder(QDir::currentPath());
    const bool isTyped = !wanted.id.isEmpty() && wanted.baseUrl.isEmpty();
    if (wanted.id.isEmpty() && wanted.baseUrl.isEmpty())
        wanted.id = settings.model;
    if (const Result<void> known = checkWord(parser, u"api"_s, wireFormatNames()); !known)
        return failure(known.error());
    if (parser.isSet(u"api"_s))
        wanted.api = parser.value(u"api"_s);
    const auto window = countFrom(parser, u"context-window"_s, smallestWindow, wanted.contextWindow);
    const auto output = countFrom(parser, u"max-output"_s, 1, wanted.maxOutput);
    if (!window || !output)
        return failure(window ? output.error() : window.error());
    wanted.contextWindow = *window;
    wanted.maxOutput = *output;
    if (parser.isSet(u"base-url"_s))
        engine.models().useKey(wanted.baseUrl, qgetenv("COPPICE_API_KEY"));

    const Result<Server> inUse = present.baseUrl.isEmpty() ? usualServer(settings) : serverOf(settings, present);
    return valueOf(isTyped && inUse ? engine.models().servers().completeTyped(wanted, *inUse)
                                    : engine.models().complete(wanted));
}

void addPresetOptions(QCommandLineParser &parser) {
    parser.addOptions({
        {u"preset"_s, u"A preset of the settings."_s, u"NAME"_s},
        {u"thinking"_s, u"How much the model thinks: %1."_s.arg(thinkingLevels().join(u", "_s)), u"LEVEL"_s},
    });
}

Result<Configuration> configurationFrom(const QCommandLineParser &parser, const Settings &settings, const Model &model,
                                        const std::optional<Generation> &present) {
    const QString usual = present ? QString() : settings.forFolder(QDir::currentPath()).preset;
    const bool namesPreset = parser.isSet(u"preset"_s);
    return checkWord(parser, u"thinking"_s, thinkingLevels())
        .and_then([&] { return withPreset(model, settings, namesPreset ? parser.value(u"preset"_s) : usual); })
        .map([&](Configuration chosen) {
            if (present && !namesPreset)
                chosen.generation = *present;
            if (parser.isSet(u"thinking"_s))
                chosen.generation.thinking = parser.value(u"thinking"_s);
            return chosen;
        });
}

} // namespace coppice::cli
