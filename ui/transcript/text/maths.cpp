#include "ui/transcript/text/maths.h"

#include <cctype>

namespace coppice {
namespace {

constexpr qsizetype longestFormula = 2000;

// Just past `closer`, or -1. A formula never crosses what Markdown's own structure depends on.
qsizetype endOfFormula(QByteArrayView text, qsizetype from, QByteArrayView closer, bool display) {
    const qsizetype limit = std::min(text.size(), from + longestFormula);
    for (qsizetype at = from; at < limit; ++at) {
        const QByteArrayView rest = text.sliced(at);
        if (rest.startsWith(closer))
            return at > from ? at + closer.size() : -1;
        if (rest.startsWith('`') || rest.startsWith("~~~") || rest.startsWith("](") || rest.startsWith("\\(") ||
            rest.startsWith("\\[") || rest.startsWith(display ? "\n\n" : "\n"))
            return -1;
        if (rest.startsWith('\\'))
            ++at;
    }
    return -1;
}

qsizetype endOfDollarFormula(QByteArrayView text, qsizetype at) {
    const auto byteAt = [&](qsizetype index) { return index >= 0 && index < text.size() ? uchar(text[index]) : ' '; };
    const int before = byteAt(at - 1);
    if (std::isalnum(before) || QByteArrayView("/?&=").contains(char(before)) || std::isspace(byteAt(at + 1)))
        return -1;
    const qsizetype end = endOfFormula(text, at + 1, "$", false);
    const bool crossesCells = end > 0 && text.sliced(at, end - at).contains(" | ") && std::isdigit(byteAt(at + 1));
    return end < 0 || crossesCells || std::isspace(byteAt(end - 2)) || std::isalnum(byteAt(end)) ? -1 : end;
}

} // namespace

QList<Formula> formulasIn(const Utf8 &markdown) {
    QList<Formula> formulas;
    const QByteArrayView text(markdown);
    for (qsizetype at = 0; at < text.size(); ++at) {
        if (text[at] != '$' && text[at] != '\\')
            continue;
        const QByteArrayView rest = text.sliced(at);
        Formula formula{.start = at, .end = -1, .display = rest.startsWith("$$") || rest.startsWith("\\[")};
        if (formula.display)
            formula.end = endOfFormula(text, at + 2, text[at] == '$' ? "$$" : "\\]", true);
        else if (rest.startsWith("\\("))
            formula.end = endOfFormula(text, at + 2, "\\)", false);
        else if (text[at] == '$')
            formula.end = endOfDollarFormula(text, at);

        if (formula.end > 0) {
            formulas += formula;
            at = formula.end - 1;
        } else if (formula.display || text[at] == '\\') {
            ++at;
        }
    }
    return formulas;
}

} // namespace coppice
