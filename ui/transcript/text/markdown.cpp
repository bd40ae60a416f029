#include "ui/transcript/text/markdown.h"

#include "interchange/markdown_limit.h"
#include "ui/transcript/text/maths.h"

#include <QTextDocumentFragment>

#include <md4c.h>

namespace coppice {
namespace {

class MarkdownReader {
public:
    explicit MarkdownReader(const Utf8 &source) : m_source(source), m_masked(source), m_formulas(formulasIn(source)) {
        // The parser sees letters in place of TeX, so that it eats no backslash, star or underscore. Text is then
        // taken from the same place in the source.
        for (const Formula &formula : std::as_const(m_formulas))
            std::replace_if(
                m_masked.begin() + formula.start, m_masked.begin() + formula.end,
                [](char byte) { return !QByteArrayView(" \t\r\n").contains(byte); }, 'x');
    }

    TextBlocks read() && {
        const MD_PARSER parser{.flags = MD_DIALECT_GITHUB | MD_FLAG_NOHTML,
                               .enter_block = forward<&MarkdownReader::enterBlock, MD_BLOCKTYPE, void *>,
                               .leave_block = forward<&MarkdownReader::leaveBlock, MD_BLOCKTYPE, void *>,
                               .enter_span = forward<&MarkdownReader::enterSpan, MD_SPANTYPE, void *>,
                               .leave_span = forward<&MarkdownReader::leaveSpan, MD_SPANTYPE, void *>,
                               .text = forward<&MarkdownReader::addText, MD_TEXTTYPE, const char *, MD_SIZE>};
        if (growsWithoutEnd(m_masked) || md_parse(m_masked.constData(), MD_SIZE(m_masked.size()), &parser, this) != 0)
            return plainBlocks(m_source);
        return std::move(m_blocks);
    }

private:
    using Kind = TextBlock::Kind;

    template <auto method, typename... Arguments>
    static int forward(Arguments... arguments, void *reader) {
        (static_cast<MarkdownReader *>(reader)->*method)(arguments...);
        return 0;
    }

    void enterBlock(MD_BLOCKTYPE type, void *detail) {
        switch (type) {
        case MD_BLOCK_QUOTE:
            endBlock();
            ++m_quotes;
            break;
        case MD_BLOCK_UL:
        case MD_BLOCK_OL:
            endItem();
            m_nextNumbers += type == MD_BLOCK_OL ? qint64(static_cast<MD_BLOCK_OL_DETAIL *>(detail)->start) : -1;
            break;
        case MD_BLOCK_LI:
            m_marker = nextMarker(*static_cast<MD_BLOCK_LI_DETAIL *>(detail));
            break;
        case MD_BLOCK_HR:
            beginBlock(Kind::Rule);
            break;
        case MD_BLOCK_H:
            beginBlock(Kind::Heading);
            m_block.level = int(static_cast<MD_BLOCK_H_DETAIL *>(detail)->level);
            break;
        case MD_BLOCK_CODE:
            beginBlock(Kind::Code);
            m_block.language = decode(static_cast<MD_BLOCK_CODE_DETAIL *>(detail)->lang);
            break;
        case MD_BLOCK_TABLE:
            beginBlock(Kind::Table);
            m_block.columns.resize(static_cast<MD_BLOCK_TABLE_DETAIL *>(detail)->col_count);
            break;
        case MD_BLOCK_TR:
            m_column = 0;
            break;
        case MD_BLOCK_TH:
        case MD_BLOCK_TD:
            m_cellStart = m_block.text.size();
            m_looks += Span{.styles = quint8(type == MD_BLOCK_TH ? Span::Bold : 0)};
            break;
        default:
            break;
        }
    }

    void leaveBlock(MD_BLOCKTYPE type, void *detail) {
        switch (type) {
        case MD_BLOCK_QUOTE:
            endBlock();
            --m_quotes;
            break;
        case MD_BLOCK_UL:
        case MD_BLOCK_OL:
            m_nextNumbers.removeLast();
            break;
        case MD_BLOCK_LI:
            endItem();
            break;
        case MD_BLOCK_TH:
        case MD_BLOCK_TD:
            m_looks.removeLast();
            endCell(static_cast<MD_BLOCK_TD_DETAIL *>(detail)->align);
            break;
        case MD_BLOCK_TR:
            m_block.text.back() = u'\n';
            break;
        case MD_BLOCK_THEAD:
        case MD_BLOCK_TBODY:
            break;
        default:
            endBlock();
        }
    }

    void enterSpan(MD_SPANTYPE type, void *detail) {
        static const QHash<int, quint8> styles{{MD_SPAN_EM, Span::Italic},
                                               {MD_SPAN_STRONG, Span::Bold},
                                               {MD_SPAN_DEL, Span::Struck},
                                               {MD_SPAN_CODE, Span::Mono}};
        Span look = m_looks.constLast();
        look.styles |= styles.value(type);
        if (type == MD_SPAN_A)
            look.link = decode(static_cast<MD_SPAN_A_DETAIL *>(detail)->href);
        if (type == MD_SPAN_IMG && look.link.isEmpty())
            look.link = decode(static_cast<MD_SPAN_IMG_DETAIL *>(detail)->src);
        m_looks += look;
        if (type == MD_SPAN_IMG)
            append(u"[image: "_s, look);
    }

    void leaveSpan(MD_SPANTYPE type, void * /*detail*/) {
        const Span look = m_looks.takeLast();
        if (type == MD_SPAN_IMG)
            append(u"]"_s, look);
    }

    void addText(MD_TEXTTYPE type, const char *text, MD_SIZE size) {
        const Span &look = m_looks.constLast();
        const qsizetype start = placeOf(text);
        if (type == MD_TEXT_BR || type == MD_TEXT_SOFTBR)
            append(u"\n"_s, look);
        else if (type == MD_TEXT_NORMAL && start >= 0)
            addProse(start, start + size);
        else
            append(decode(type, text, size), look);
    }

    void addProse(qsizetype start, qsizetype end) {
        const auto add = [&](qsizetype upTo, const Span &look) {
            append(QString::fromUtf8(QByteArrayView(m_source).sliced(start, upTo - start)), look);
            start = upTo;
        };
        Span maths = m_looks.constLast();
        maths.styles |= Span::Mono;
        auto formula = std::ranges::upper_bound(std::as_const(m_formulas), start, {}, &Formula::end);
        for (; formula != m_formulas.cend() && formula->start < end; ++formula) {
            add(std::max(start, formula->start), m_looks.constLast());
            m_onlyDisplayMaths = formula->display && (m_block.text.isEmpty() || m_onlyDisplayMaths);
            add(std::min(end, formula->end), maths);
        }
        m_onlyDisplayMaths = m_onlyDisplayMaths && start == end;
        add(end, m_looks.constLast());
    }

    void append(QString text, Span look) {
        if (text.isEmpty())
            return;
        if (m_block.kind == Kind::None)
            beginBlock(Kind::Prose);
        if (m_block.kind == Kind::Table)
            text.replace(u'\t', u' ').replace(u'\n', u' ');
        look.start = int(m_block.text.size());
        look.length = int(text.size());
        m_block.text += text;
        if (look.styles != 0 || !look.link.isEmpty())
            m_block.spans += look;
    }

    // Where `text` lies in the source, or -1 if the parser made it up.
    qsizetype placeOf(const char *text) const {
        const std::less<const char *> before;
        return before(text, m_masked.cbegin()) || !before(text, m_masked.cend()) ? -1 : text - m_masked.cbegin();
    }

    QString decode(MD_TEXTTYPE type, const char *text, MD_SIZE size) const {
        if (type == MD_TEXT_NULLCHAR)
            return {QChar::ReplacementCharacter};
        const qsizetype start = placeOf(text);
        QString raw = QString::fromUtf8(start < 0 ? text : m_source.constData() + start, size);
        if (type != MD_TEXT_ENTITY)
            return raw;
        const QString character = QTextDocumentFragment::fromHtml(raw).toPlainText();
        return character.isEmpty() ? u" "_s : character;
    }

    QString decode(const MD_ATTRIBUTE &attribute) const {
        QString text;
        for (int part = 0; attribute.text && attribute.substr_offsets[part] < attribute.size; ++part) {
            const MD_OFFSET start = attribute.substr_offsets[part];
            text += decode(attribute.substr_types[part], attribute.text + start,
                           attribute.substr_offsets[part + 1] - start);
        }
        return text;
    }

    QString nextMarker(const MD_BLOCK_LI_DETAIL &item) {
        if (item.is_task)
            return item.task_mark == ' ' ? u"☐"_s : u"☑"_s;
        qint64 &number = m_nextNumbers.last();
        return number < 0 ? u"•"_s : u"%1."_s.arg(number++);
    }

    void endCell(MD_ALIGN align) {
        TableColumn &column = m_block.columns[m_column++];
        column.alignment = align == MD_ALIGN_RIGHT    ? Qt::AlignRight
                           : align == MD_ALIGN_CENTER ? Qt::AlignHCenter
                                                      : Qt::AlignLeft;
        const QStringView cell = QStringView(m_block.text).sliced(m_cellStart);
        if (cell.size() > column.longestCell.size())
            column.longestCell = cell.toString();
        for (const QStringView word : cell.split(u' '))
            if (word.size() > column.longestWord.size())
                column.longestWord = word.toString();
        m_block.text += u'\t';
    }

    void beginBlock(Kind kind) {
        endBlock();
        m_block = {.kind = kind,
                   .indent = int(m_nextNumbers.size()),
                   .quotes = m_quotes,
                   .marker = std::exchange(m_marker, {})};
    }

    void endBlock() {
        if (m_block.kind == Kind::None)
            return;
        if (std::exchange(m_onlyDisplayMaths, false) && m_block.kind == Kind::Prose) {
            m_block.kind = Kind::Code;
            m_block.language = u"latex"_s;
            m_block.spans.clear();
        }
        if (m_block.text.endsWith(u'\n'))
            m_block.text.chop(1);
        m_blocks += piecesOf(std::exchange(m_block, {}));
    }

    // An item with no text of its own still shows its marker.
    void endItem() {
        if (!m_marker.isEmpty())
            beginBlock(Kind::Prose);
        endBlock();
    }

    Utf8 m_source;
    QByteArray m_masked;
    QList<Formula> m_formulas;

    TextBlocks m_blocks;
    TextBlock m_block;
    QList<Span> m_looks{Span()};
    QList<qint64> m_nextNumbers; // of each open list; -1 for bullets
    QString m_marker;
    int m_quotes = 0;
    qsizetype m_column = 0;
    qsizetype m_cellStart = 0;
    bool m_onlyDisplayMaths = false;
};

} // namespace

TextBlocks markdownBlocks(const Utf8 &markdown) {
    return MarkdownReader(markdown).read();
}

} // namespace coppice
