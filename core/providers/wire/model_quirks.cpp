#include "providers/wire/model_quirks.h"

#include <QRegularExpression>

namespace coppice {

ModelQuirks quirksOf(const Model &model) {
    struct Family {
        QRegularExpression ids;
        ModelQuirks quirks;
    };
    const auto ids = [](const char *pattern) { return QRegularExpression(u"(^|[/.])(%1)"_s.arg(pattern)); };
    // The first row that fits holds, so a model newer than this table is taken for the newest of its line.
    static const QList<Family> families{
        {ids(R"(claude-(3|\w+-4([-.][0-5])?(-\d{8}|[:@]|$)))"), {.isClaude = true}},
        {ids(R"(claude-\w+-4[-.]6)"), {.isClaude = true, .thinksAdaptively = true}},
        {ids(R"(claude-(haiku|\w+-4|(opus|sonnet)-5(-\d{8})?$))"),
         {.isClaude = true, .thinksAdaptively = true, .takesSampling = false}},
        {ids("claude-"), {.isClaude = true, .thinksAdaptively = true, .leastEffort = "low", .takesSampling = false}},
        {ids(R"(gpt-[34]|gpt-[\d.]+-chat)"), {.thinks = false}},
        {ids(R"(gpt-5(\.[1-5])?-pro)"), {.leastEffort = "high", .takesSampling = false}},
        {ids(R"(o\d|gpt-5(-|$)|gpt-5\.[1-5]-codex)"), {.leastEffort = "low", .takesSampling = false}},
        {ids(R"(gpt-5\.[1-5](-|$))"), {.takesSampling = false, .takesRetention = true}},
        {ids(R"(gpt-[\d.]+-astra)"), {.leastEffort = "low", .takesSampling = false, .takesCacheOptions = true}},
        {ids(R"(gpt-\d)"), {.takesSampling = false, .takesCacheOptions = true}},
        {ids(R"(gemini-(?!2\.5-flash)|gpt-oss)"), {.leastEffort = "low"}},
    };
    for (const Family &family : families)
        if (family.ids.match(model.id).hasMatch())
            return family.quirks;
    return {};
}

QString effortOf(const Setup &setup) {
    const QString &level = setup.generation.thinking;
    if (level.isEmpty())
        return {};
    const ModelQuirks quirks = quirksOf(setup.model);
    if (!quirks.thinks)
        return {};
    return level == u"off" || quirks.leastEffort == u"high" ? quirks.leastEffort : level;
}

} // namespace coppice
