#include "tools/approval/shell_words.h"

#include "base/text.h"

#include <QRegularExpression>

namespace coppice {

// This is no shell parser. It knows a few harmless forms, and gives up at the first character that fits none.
std::optional<QList<QStringList>> plainCommandsIn(const QString &line) {
    static const QRegularExpression token(uR"re(\G(?:
          [ \t]+
        | (?: [12]?>&[12] | [12&]?>[ ]?/dev/null ) (?=[ \t\n;|&]|\z)
        | (?<separator> && | \|\| | [;|&\n] )
        | (?<word> (?: [\w@%+=:,./*?~^-]++ | '[^']*+' | "(?: [^"$`\\] | \\[^\n] )*+" )++ )
    ))re"_s,
                                          QRegularExpression::ExtendedPatternSyntaxOption |
                                              QRegularExpression::UseUnicodePropertiesOption);
    constexpr qsizetype longestLine = 10'000;
    if (line.size() > longestLine)
        return {};

    QList<QStringList> commands(1);
    qsizetype end = 0;
    for (const QRegularExpressionMatch &match : token.globalMatch(line)) {
        end = match.capturedEnd();
        if (match.hasCaptured(u"word"))
            commands.last() += match.captured(u"word");
        else if (match.hasCaptured(u"separator"))
            commands.emplace_back();
    }
    commands.removeAll(QStringList());
    return end == line.size() && !commands.isEmpty() ? std::optional(commands) : std::nullopt;
}

} // namespace coppice
