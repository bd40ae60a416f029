#include "tools/mcp/listed_tool.h"

#include "base/hash.h"
#include "tools/mcp/connection.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace coppice::mcp {
namespace {

constexpr QLatin1StringView toolPrefix("mcp__");

// A name that every model server accepts. It depends on no other tool, so it never changes; a hash keeps it apart
// from the others wherever something was lost.
QString nameForModel(const QString &server, const QString &tool) {
    constexpr qsizetype longest = 64;
    static const QRegularExpression unfit(u"[^A-Za-z0-9_-]"_s);
    QString whole = toolPrefix + server + u"__"_s + tool;
    const bool splitsOneWay = !server.contains(u"__") && !server.endsWith(u'_');
    if (splitsOneWay && whole.size() <= longest && !whole.contains(unfit))
        return whole;
    const QByteArray mark = '_' + Hash::of((server + u'\n' + tool).toUtf8()).toHex().left(8);
    const QString start = toolPrefix + server.left(20) + u"__"_s + tool;
    return start.left(longest - mark.size()).replace(unfit, u"_"_s) + QLatin1StringView(mark);
}

// Hosted services refuse the whole request unless the top of each schema is a plain object. The tool's own server
// still checks the arguments against the alternatives.
RawJson schemaForModel(QJsonObject schema) {
    QJsonObject properties = schema.value(u"properties").toObject();
    for (const QStringView combiner : {u"allOf", u"anyOf", u"oneOf"}) {
        const QJsonArray parts = schema.take(combiner).toArray();
        for (const auto &part : parts) {
            const QJsonObject more = part[u"properties"_s].toObject();
            for (auto property = more.begin(); property != more.end(); ++property)
                if (!properties.contains(property.key()))
                    properties[property.key()] = *property;
        }
    }
    schema.remove(u"$schema");
    schema.remove(u"not");
    if (!schema.value(u"required").isArray())
        schema.remove(u"required");
    schema[u"type"] = u"object"_s;
    schema[u"properties"] = properties;
    return {QJsonDocument(schema).toJson(QJsonDocument::Compact)};
}

void collectHeaders(const QJsonObject &schema, const QJsonObject &arguments, HttpHeaders &headers) {
    static const QRegularExpression token(uR"(\A[A-Za-z0-9!#$%&'*+.^_`|~-]+\z)"_s);
    for (auto argument = arguments.begin(); argument != arguments.end(); ++argument) {
        const QJsonObject property = schema[u"properties"][argument.key()].toObject();
        const QString header = property[u"x-mcp-header"].toString();
        if (argument->isObject())
            collectHeaders(property, argument->toObject(), headers);
        else if (!argument->isNull() && header.contains(token))
            headers["mcp-param-" + header.toLower().toUtf8()] = headerValue(argument->toVariant().toString());
    }
}

} // namespace

HttpHeaders ListedTool::headersFor(const QJsonObject &arguments) const {
    HttpHeaders headers;
    collectHeaders(QJsonDocument::fromJson(spec.schema.bytes).object(), arguments, headers);
    return headers;
}

QList<ListedTool> listedTools(const QString &server, const QJsonArray &listing) {
    QMap<QString, ListedTool> byName;
    for (const auto &item : listing) {
        const QJsonObject tool = item.toObject();
        const QString name = tool[u"name"].toString();
        const QString description = tool[u"description"].toString(tool[u"title"].toString());
        if (!name.isEmpty())
            byName[name] = {name,
                            {nameForModel(server, name), description.trimmed().toUtf8(),
                             schemaForModel(tool[u"inputSchema"].toObject())}};
    }
    return byName.values();
}

} // namespace coppice::mcp
