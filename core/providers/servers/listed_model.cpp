#include "providers/servers/listed_model.h"

#include "providers/wire/reply_draft.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace coppice {
namespace {

qint64 firstKnown(std::initializer_list<qint64> counts) {
    const auto *found = std::ranges::find_if(counts, [](qint64 count) { return count > 0; });
    return found == counts.end() ? 0 : *found;
}

std::optional<bool> statedFlag(const QJsonValue &value) {
    return value.isBool() ? std::optional(value.toBool()) : std::nullopt;
}

std::optional<bool> statedIn(const QJsonValue &list, const char *word) {
    return list.isArray() ? std::optional(list.toArray().contains(QString::fromLatin1(word))) : std::nullopt;
}

// A llama.cpp router tells the flags with which it will load a model.
qint64 windowInFlags(const QJsonValue &flags) {
    const QStringList words = flags.toVariant().toStringList();
    const qsizetype at = std::max(words.lastIndexOf(u"--ctx-size"), words.lastIndexOf(u"-c"));
    return at < 0 ? 0 : words.value(at + 1).toLongLong();
}

template <typename Fill>
void addEach(const QJsonValue &entries, QStringView idKey, QList<ListedModel> &models, Fill fill) {
    for (const QJsonValue entry : entries.toArray())
        if (const auto model = std::ranges::find(models, entry[idKey].toString(), &ListedModel::id);
            model != models.end())
            fill(entry, *model);
}

} // namespace

ListedModel listedModelFrom(const QJsonObject &entry) {
    const QString id = entry[u"id"].toString();
    const QJsonValue provider = entry[u"top_provider"];
    return {.id = id.startsWith(u"models/gem") ? id.section(u'/', 1) : id,
            .contextWindow = firstKnown({tokenCount(entry[u"meta"][u"n_ctx"]), tokenCount(entry[u"max_model_len"]),
                                         tokenCount(provider[u"context_length"]), tokenCount(entry[u"context_length"]),
                                         tokenCount(entry[u"context_window"]), tokenCount(entry[u"max_input_tokens"]),
                                         windowInFlags(entry[u"status"][u"args"])}),
            .maxOutput = firstKnown({tokenCount(provider[u"max_completion_tokens"]), tokenCount(entry[u"max_tokens"]),
                                     tokenCount(entry[u"max_output_tokens"])}),
            .callsTools = statedIn(entry[u"supported_parameters"], "tools"),
            .seesImages = statedIn(entry[u"architecture"][u"input_modalities"], "image")};
}

void addLlamaProps(const QJsonObject &props, QList<ListedModel> &models) {
    if (models.size() != 1 || props[u"role"] == u"router"_s)
        return;
    ListedModel &model = models.first();
    model.contextWindow =
        firstKnown({tokenCount(props[u"default_generation_settings"][u"n_ctx"]), model.contextWindow});
    model.callsTools = statedFlag(props[u"chat_template_caps"][u"supports_tools"]);
    model.seesImages = statedFlag(props[u"modalities"][u"vision"]);
}

void addLmStudioModels(const QJsonObject &list, QList<ListedModel> &models) {
    addEach(list[u"models"], u"key", models, [](const QJsonValue &entry, ListedModel &model) {
        // A model that is loaded on demand gets LM Studio's default, not its trained size.
        const qint64 loaded = tokenCount(entry[u"loaded_instances"][0][u"config"][u"context_length"]);
        model.contextWindow = firstKnown({loaded, 4096});
        model.seesImages = statedFlag(entry[u"capabilities"][u"vision"]);
    });
}

void addLiteLlmInfo(const QJsonObject &info, QList<ListedModel> &models) {
    addEach(info[u"data"], u"model_name", models, [](const QJsonValue &entry, ListedModel &model) {
        const QJsonValue facts = entry[u"model_info"];
        model.contextWindow = firstKnown({tokenCount(facts[u"max_input_tokens"]), model.contextWindow});
        model.maxOutput = firstKnown({tokenCount(facts[u"max_output_tokens"]), model.maxOutput});
        model.seesImages = statedFlag(facts[u"supports_vision"]);
    });
}

void addOllamaLoaded(const QJsonObject &running, QList<ListedModel> &models) {
    addEach(running[u"models"], u"name", models, [](const QJsonValue &entry, ListedModel &model) {
        model.contextWindow = tokenCount(entry[u"context_length"]);
    });
}

void addOllamaShown(const QJsonObject &shown, bool choosesWindow, ListedModel &model) {
    const QJsonValue facts = shown[u"model_info"];
    const qint64 trained = tokenCount(facts[facts[u"general.architecture"].toString() + u".context_length"_s]);
    const QString parameters = shown[u"parameters"].toString();
    const qint64 own = QRegularExpression(uR"(num_ctx\s+(\d+))"_s).match(parameters).captured(1).toLongLong();
    const qint64 window = firstKnown({model.contextWindow, own, choosesWindow ? 16'384 : 4096});
    model.contextWindow = std::min(window, firstKnown({trained, window}));
    model.callsTools = statedIn(shown[u"capabilities"], "tools");
    model.seesImages = statedIn(shown[u"capabilities"], "vision");
}

Model modelFrom(const Model &wanted, const Server &server, const ListedModel &listed, const Settings &settings) {
    Model model = server.model();
    model.id = listed.id;
    const ModelSettings own = settings.models.value(model.id);
    const qint64 chosenWindow = firstKnown({wanted.contextWindow, own.contextWindow.value_or(0)});
    const qint64 chosenOutput = firstKnown({wanted.maxOutput, own.maxOutput.value_or(0)});
    const bool isLocal = runsLocally(model);
    const bool isFullyChosen = chosenWindow > 0 && chosenOutput > 0 && model.service == customService;
    const auto entry = isLocal || isFullyChosen ? std::nullopt : settings.catalogue.find(model.service, model.id);
    const CatalogueEntry known = entry.value_or(CatalogueEntry{.callsTools = true, .seesImages = true});

    model.contextWindow = firstKnown({chosenWindow, listed.contextWindow, known.contextWindow, assumedWindow});
    // No choice makes a loaded window larger.
    if (isLocal && listed.contextWindow > 0 && !serviceNamed(model.service).loadsOnDemand)
        model.contextWindow = std::min(model.contextWindow, listed.contextWindow);
    const qint64 limit = firstKnown({listed.maxOutput, known.maxOutput, isLocal ? 16'384 : 8192});
    model.maxOutput = firstKnown({chosenOutput, std::min({limit, model.contextWindow / 4, qint64{32'000}})});
    model.callsTools = wanted.callsTools && own.callsTools.value_or(listed.callsTools.value_or(known.callsTools));
    model.seesImages = wanted.seesImages && own.seesImages.value_or(listed.seesImages.value_or(known.seesImages));
    return model;
}

} // namespace coppice
