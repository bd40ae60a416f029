#include "interchange/export/readable_entry.h"
#include "interchange/markdown_limit.h"

#include <QFile>

#include <md4c-html.h>
#include <ranges>

namespace coppice {
namespace {

Utf8 inHtml(const QString &text) {
    return text.toHtmlEscaped().toUtf8();
}

Utf8 anchorOf(EntryId id) {
    return 'e' + QByteArray::number(id);
}

// md4c escapes all text here, so every tag in its output is its own, and can be told by its spelling.
Utf8 renderedMarkdown(const Utf8 &markdown) {
    Utf8 html;
    const auto collect = [](const MD_CHAR *text, MD_SIZE size, void *out) {
        static_cast<Utf8 *>(out)->append(text, size);
    };
    md_html(markdown.constData(), static_cast<MD_SIZE>(markdown.size()), collect, &html,
            MD_DIALECT_GITHUB | MD_FLAG_NOHTML, 0);
    return html.replace("<img src=", "<img data-source=")
        .replace("<a href=", "<a data-target=")
        .replace("<a data-target=\"https://", "<a href=\"https://")
        .replace("<a data-target=\"http://", "<a href=\"http://");
}

Utf8 htmlOf(const ReadableEntry::Part &part) {
    using enum ReadableEntry::Part::Form;
    const auto escaped = [&] { return inHtml(QString::fromUtf8(part.text)); };
    const bool rendered = part.form == Markdown && !growsWithoutEnd(part.text);
    const Utf8 body = rendered             ? "<div>" + renderedMarkdown(part.text) + "</div>"
                      : part.form == Image ? "<img alt=\"Image\" src=\"" + part.text + "\">"
                      : part.form == Code  ? "<pre>\n" + escaped() + "</pre>"
                                           : "<p class=\"plain\">" + escaped() + "</p>";
    return part.caption.isEmpty() ? body
                                  : "<details><summary>" + inHtml(part.caption) + "</summary>" + body + "</details>";
}

// One page that loads nothing and runs nothing: the tree on the left, and every branch in full on the right.
class HtmlWriter {
public:
    explicit HtmlWriter(SessionExport &session) : m_session(session), m_branches(session.branches()) {
        for (qsizetype index = 1; index < m_branches.size(); ++index)
            m_leaving[m_branches.at(index).from] += index;
    }

    void write() {
        QFile style(u":/export/page.css"_s);
        const Utf8 title = inHtml(m_session.title());
        m_session.write("<!DOCTYPE html>\n<html><head><meta charset=\"utf-8\">\n"
                        "<meta http-equiv=\"Content-Security-Policy\" "
                        "content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">\n"
                        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>" +
                        title + "</title>\n<style>\n" + (style.open(QIODevice::ReadOnly) ? style.readAll() : "") +
                        "</style></head><body>\n<nav aria-label=\"Tree\">");
        writeTree();
        m_session.write("</nav>\n<main><h1>" + title + "</h1><p class=\"facts\">" + inHtml(sessionFacts(m_session)) +
                        "</p>\n");
        for (qsizetype index = 0; index < m_branches.size(); ++index)
            writeBranch(index);
        m_session.write("</main></body></html>\n");
    }

private:
    // Branches can nest as deep as a session is long, so this keeps its own stack.
    void writeTree() {
        struct Place {
            qsizetype branch = 0;
            qsizetype next = 0;
        };
        QList<Place> open{{0, 0}};
        const auto openBranchesFrom = [&](EntryId entry) {
            const QList<qsizetype> leaving = m_leaving.value(entry);
            for (const auto &branch : leaving | std::views::reverse)
                open += {branch, 0};
        };
        openBranchesFrom(noEntry);
        while (!open.isEmpty()) {
            const auto [branch, next] = open.last();
            const QList<EntryId> &entries = m_branches.at(branch).entries;
            if (next == 0)
                m_session.write(branch == 0 ? "<div class=\"lane current\">" : "<div class=\"lane\">");
            if (next == entries.size()) {
                m_session.write("</div>");
                open.removeLast();
                continue;
            }
            ++open.last().next;
            writeTreeRow(entries.at(next), branch > 0 && next == 0);
            openBranchesFrom(entries.at(next));
        }
    }

    void writeTreeRow(EntryId id, bool beginsBranch) {
        const Node &node = *m_session.tree().find(id);
        const bool compacts = node.marks.testFlag(Node::Compacts);
        const bool isLeaf = id == m_session.info().leaf;
        QString text = m_session.labels().value(id);
        if (node.kind != Kind::User && !compacts && !isLeaf && !beginsBranch && text.isEmpty())
            return;
        if (text.isEmpty())
            text = compacts
                       ? u"Compacted"_s
                       : m_session.valueOf(m_session.store().entries().previews(m_session.info().id, {id})).value(0);
        m_session.write("<a href=\"#" + anchorOf(id) + "\" class=\"" +
                        (isLeaf     ? "leaf"
                         : compacts ? "compaction"
                                    : "turn") +
                        "\">" + inHtml(text) + "</a>\n");
    }

    void writeBranch(qsizetype index) {
        const SessionExport::Branch &branch = m_branches.at(index);
        if (index > 0)
            m_session.write("<h2 class=\"branch\">Branch " + QByteArray::number(index) + ", from <a href=\"#" +
                            anchorOf(branch.from) + "\">#" + QByteArray::number(branch.from) + "</a></h2>\n");
        for (const EntryId id : branch.entries) {
            const Entry entry = m_session.entry(id);
            const ReadableEntry readable = readableEntry(entry, m_session.labels().value(id));
            m_session.write("<article id=\"" + anchorOf(id) + "\" class=\"" + nameOf(entry.kind()).toUtf8() +
                            "\"><header><b>" + inHtml(readable.heading) + "</b> " + inHtml(readable.detail) +
                            "</header>");
            for (const ReadableEntry::Part &part : readable.parts)
                m_session.write(htmlOf(part));
            m_session.write("</article>\n");
            for (const qsizetype leaving : m_leaving.value(id))
                m_session.write("<a class=\"fork\" href=\"#" + anchorOf(m_branches.at(leaving).entries.first()) +
                                "\">Branch " + QByteArray::number(leaving) + " leaves here</a>\n");
        }
    }

    SessionExport &m_session;
    QList<SessionExport::Branch> m_branches;
    QHash<EntryId, QList<qsizetype>> m_leaving;
};

} // namespace

void writeHtml(SessionExport &session) {
    HtmlWriter(session).write();
}

} // namespace coppice
