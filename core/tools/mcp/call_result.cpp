#include "tools/mcp/call_result.h"

#include "tools/files/documents.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace coppice::mcp {
namespace {

Block blockOfData(const QJsonValue &base64, const QString &mimeType) {
    const QByteArray bytes = QByteArray::fromBase64(base64.toString().toLatin1());
    if (kindOfFile(bytes) == FileKind::Picture) {
        const Result<Image> picture = acceptablePicture(bytes);
        if (picture)
            return *picture;
        return Text{u"[A picture was left out. %1]"_s.arg(picture.error().message).toUtf8()};
    }
    if (bytes.isValidUtf8() && !bytes.contains('\0'))
        return Text{bytes};
    return Text{u"[%1 bytes of %2 were left out.]"_s.arg(QString::number(bytes.size()), mimeType).toUtf8()};
}

Blocks blocksOfContent(const QJsonObject &content) {
    const QJsonObject resource = content[u"resource"].toObject();
    const QJsonObject &body = resource.isEmpty() ? content : resource;
    Blocks blocks;
    if (body.contains(u"uri")) {
        QStringList words{body[u"uri"].toString(), body[u"name"].toString(), body[u"description"].toString()};
        words.removeAll(QString());
        blocks += Text{"Resource " + words.join(u" · "_s).toUtf8()};
    }
    const QJsonValue data = body[resource.isEmpty() ? u"data"_s : u"blob"_s];
    if (data.isString())
        blocks += blockOfData(data, body[u"mimeType"].toString(u"data"_s));
    else
        blocks += Text{body[u"text"].toString().toUtf8()};
    return blocks;
}

} // namespace

ToolOutput outputOf(const QJsonObject &result) {
    constexpr qsizetype mostPictures = 8;
    QByteArrayList texts;
    Blocks pictures;
    const QJsonArray contents = result[u"content"].toArray();
    for (const auto &content : contents) {
        for (const Block &block : blocksOfContent(content.toObject())) {
            const auto *text = std::get_if<Text>(&block);
            if (!text && pictures.size() < mostPictures)
                pictures += block;
            else if (!text)
                texts += "[A further picture was left out.]";
            else if (!text->text.trimmed().isEmpty())
                texts += text->text;
        }
    }
    // A server that sends both says the same in each.
    if (const QJsonValue structured = result[u"structuredContent"];
        texts.isEmpty() && !structured.isUndefined() && !structured.isNull())
        texts += QJsonDocument(QJsonArray{structured}).toJson(QJsonDocument::Compact).sliced(1).chopped(1);
    if (texts.isEmpty() && pictures.isEmpty())
        texts += "(no output)";

    // As one text, so that its whole length decides whether it is spilled.
    const Blocks text = texts.isEmpty() ? Blocks() : Blocks{Text{texts.join("\n\n")}};
    return {text + pictures, result[u"isError"].toBool() ? Outcome::Failed : Outcome::Done};
}

Utf8 progressLine(const QJsonObject &progress) {
    QString line = QString::number(progress[u"progress"].toDouble());
    if (progress[u"total"].isDouble())
        line += u" of %1"_s.arg(progress[u"total"].toDouble());
    if (progress[u"message"].isString())
        line += u": "_s + excerptOf(progress[u"message"].toString().toUtf8(), 200);
    return line.toUtf8() + '\n';
}

} // namespace coppice::mcp
