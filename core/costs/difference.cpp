#include "costs/difference.h"

#include "context/tokens.h"
#include "costs/fingerprint.h"
#include "costs/system_sections.h"

namespace coppice {
namespace {

using Cause = CacheBreak::Cause;

Difference differenceIn(Cause cause, const QString &where, const Utf8 &before, const Utf8 &after,
                        qint64 weightAhead = 0) {
    const qint64 offset = std::ranges::mismatch(before, after).in1 - before.begin();
    return {cause,
            where,
            offset,
            before,
            after,
            noEntry,
            weightAhead + estimateTokens(QByteArrayView(before).first(offset))};
}

qint64 weightOfTools(const QList<ToolSpec> &tools) {
    qint64 weight = 0;
    for (const ToolSpec &tool : tools)
        weight += estimateTokens(tool);
    return weight;
}

std::optional<Difference> inModel(const Setup &earlier, const Setup &later) {
    if (earlier.model.id == later.model.id && earlier.model.baseUrl == later.model.baseUrl)
        return {};
    const auto text = [](const Model &model) { return (model.id + u" at "_s + model.baseUrl).toUtf8(); };
    return Difference{
        .cause = Cause::Model, .where = later.model.id, .before = text(earlier.model), .after = text(later.model)};
}

std::optional<Difference> inSystem(const Setup &earlier, const Setup &later) {
    const Utf8 before = earlier.systemText();
    const Utf8 after = later.systemText();
    if (before == after)
        return {};
    Difference found =
        differenceIn(Cause::System, {}, before, after, toolsComeFirst(later) ? weightOfTools(later.tools) : 0);
    // Where one text only goes on, the change is what it goes on with.
    const Utf8 &longer = found.offset == after.size() ? before : after;
    qsizetype changed = found.offset;
    while (found.offset == std::min(before.size(), after.size()) && changed + 1 < longer.size() &&
           longer[changed] == '\n')
        ++changed;
    for (const SystemSection &section : systemSectionsOf(found.offset == after.size() ? earlier : later))
        if (section.offset <= changed)
            found.where = section.name;
    return found;
}

std::optional<Difference> inTools(const Setup &earlier, const Setup &later) {
    if (earlier.tools == later.tools)
        return {};
    const qsizetype at = std::ranges::mismatch(earlier.tools, later.tools).in1 - earlier.tools.begin();
    const qint64 ahead =
        weightOfTools(later.tools.first(at)) + (toolsComeFirst(later) ? 0 : estimateTokens(later.systemText()));
    const ToolSpec before = earlier.tools.value(at);
    const ToolSpec after = later.tools.value(at);
    if (before.name == after.name)
        return differenceIn(Cause::Tools, after.name, bytesOf(before), bytesOf(after), ahead);
    if (at < earlier.tools.size() && std::ranges::count(later.tools, before.name, &ToolSpec::name) == 0)
        return differenceIn(Cause::Tools, before.name, bytesOf(before), {}, ahead);
    return differenceIn(Cause::Tools, after.name, {}, bytesOf(after), ahead);
}

std::optional<Difference> inSettings(const Setup &earlier, const Setup &later) {
    const auto before = cacheSettingsOf(earlier);
    const auto after = cacheSettingsOf(later);
    const auto [was, is] = std::ranges::mismatch(before, after);
    if (was == before.end())
        return {};
    return Difference{.cause = Cause::Settings, .where = is->first, .before = was->second, .after = is->second};
}

std::optional<Difference> inHistory(const Prompt &earlier, const Prompt &later) {
    const auto [before, after] =
        std::ranges::mismatch(earlier.messages, later.messages,
                              [](const Message &a, const Message &b) { return a == b || hashOf(a) == hashOf(b); });
    if (before == earlier.messages.end() || after == later.messages.end())
        return {};
    const Prompt ahead{later.setup, later.messages.first(after - later.messages.begin())};
    Difference found =
        differenceIn(Cause::History, nameOf(*before), bytesOf(*before), bytesOf(*after), estimateTokens(ahead));
    found.entry = before->entry;
    return found;
}

} // namespace

Difference::Excerpt Difference::excerpt() const {
    constexpr qsizetype lead = 120;
    constexpr qsizetype rest = 240;
    const Utf8 shared = headOf(before, offset);
    const auto restOf = [&](const Utf8 &text) {
        const Utf8 head = headOf(text.mid(shared.size(), rest + 1), rest);
        return QString::fromUtf8(head) + (shared.size() + head.size() < text.size() ? u"…"_s : QString());
    };
    return {(shared.size() > lead ? u"…"_s : QString()) + QString::fromUtf8(tailOf(shared, lead)), restOf(before),
            restOf(after)};
}

std::optional<Difference> firstDifference(const Prompt &earlier, const Prompt &later) {
    const bool toolsFirst = toolsComeFirst(later.setup);
    for (const auto compare : {inModel, toolsFirst ? inTools : inSystem, toolsFirst ? inSystem : inTools, inSettings})
        if (auto found = compare(earlier.setup, later.setup))
            return found;
    return inHistory(earlier, later);
}

bool toolsComeFirst(const Setup &setup) {
    return setup.model.id.contains(u"claude");
}

QString nameOf(const Message &message) {
    const QString role = message.role == Role::User        ? u"user"_s
                         : message.role == Role::Assistant ? u"assistant"_s
                                                           : message.tool + u" result"_s;
    return message.entry == noEntry ? u"added (%1)"_s.arg(role)
                                    : u"entry %1 (%2)"_s.arg(QString::number(message.entry), role);
}

} // namespace coppice
