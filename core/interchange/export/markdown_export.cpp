#include "interchange/export/readable_entry.h"
#include "interchange/markdown_limit.h"
#include "reports/report_sheet.h"

#include <QBitArray>

#include <md4c.h>

namespace coppice {
namespace {

Utf8 markdownLiteral(const Utf8 &text) {
    Utf8 escaped;
    for (const char byte : text) {
        if (QByteArrayView("\\`*_[]<>#|~&").contains(byte))
            escaped += '\\';
        escaped += byte;
    }
    return escaped;
}

Utf8 markdownLine(const QString &text) {
    return markdownLiteral(printable(text).toUtf8());
}

Utf8 fenced(const Utf8 &code) {
    qsizetype longest = 2;
    qsizetype run = 0;
    for (const char byte : code)
        longest = std::max(longest, run = byte == '`' ? run + 1 : 0);
    const Utf8 fence(longest + 1, '`');
    return fence + '\n' + code + (code.endsWith('\n') ? "" : "\n") + fence;
}

// A quotation ends whatever its text leaves open, such as a code fence.
Utf8 quoted(const Utf8 &markdown) {
    return "> " + markdown.trimmed().replace("\r\n", "\n").replace('\r', '\n').replace('\n', "\n> ");
}

QBitArray bytesInCode(const Utf8 &markdown) {
    struct Scan {
        QByteArrayView source;
        QBitArray inCode;
    } scan{markdown, QBitArray(markdown.size())};
    const auto passBlock = [](MD_BLOCKTYPE, void *, void *) { return 0; };
    const auto passSpan = [](MD_SPANTYPE, void *, void *) { return 0; };
    const auto noteCode = [](MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *data) {
        auto &[source, inCode] = *static_cast<Scan *>(data);
        if (type == MD_TEXT_CODE && !std::less()(text, source.begin()) && std::less()(text, source.end()))
            inCode.fill(true, text - source.begin(), text - source.begin() + size);
        return 0;
    };
    const MD_PARSER parser{0, MD_DIALECT_GITHUB | MD_FLAG_NOHTML, passBlock, passBlock, passSpan, passSpan, noteCode};
    md_parse(markdown.constData(), static_cast<MD_SIZE>(markdown.size()), &parser, &scan);
    return scan.inCode;
}

// A model's Markdown stays Markdown, but a viewer must neither obey HTML in it nor fetch its images.
Utf8 harmless(const Utf8 &markdown) {
    const QBitArray inCode = bytesInCode(markdown);
    Utf8 safe;
    bool isEscaped = false;
    for (qsizetype at = 0; at < markdown.size(); ++at) {
        const char byte = markdown.at(at);
        const bool acts = byte == '<' || QByteArrayView(markdown).sliced(at).startsWith("![");
        if (acts && !isEscaped && !inCode.testBit(at))
            safe += '\\';
        safe += byte;
        isEscaped = byte == '\\' && !isEscaped;
    }
    return safe;
}

Utf8 markdownOf(const ReadableEntry::Part &part) {
    using enum ReadableEntry::Part::Form;
    const Utf8 body = part.form == Code || growsWithoutEnd(part.text) ? fenced(part.text)
                      : part.form == Image                            ? "![Image](" + part.text + ')'
                                                                      : harmless(quoted(part.text));
    if (part.caption.isEmpty())
        return body + "\n\n";
    return "<details><summary>" + printable(part.caption).toHtmlEscaped().toUtf8() + "</summary>\n\n" + body +
           "\n\n</details>\n\n";
}

} // namespace

void writeMarkdown(SessionExport &session) {
    session.write("# " + markdownLine(session.title()) + "\n\n" + markdownLine(sessionFacts(session)) + "\n\n");
    const QList<SessionExport::Branch> branches = session.branches();
    for (qsizetype index = 0; index < branches.size(); ++index) {
        const SessionExport::Branch &branch = branches.at(index);
        if (branches.size() > 1)
            session.write(index == 0 ? "## Current branch\n\n"
                                     : u"## Branch %1, from \\#%2\n\n"_s.arg(index).arg(branch.from).toUtf8());
        for (const EntryId id : branch.entries) {
            const ReadableEntry readable = readableEntry(session.entry(id), session.labels().value(id));
            session.write("**" + markdownLine(readable.heading) + "** · " + markdownLine(readable.detail) + "\n\n");
            for (const ReadableEntry::Part &part : readable.parts)
                session.write(markdownOf(part));
        }
    }
}

} // namespace coppice
