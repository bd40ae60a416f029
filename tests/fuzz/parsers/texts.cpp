#include "parsers.h"
#include "promises.h"
#include "tools/approval/shell_words.h"
#include "tools/files/diff.h"
#include "tools/shell/command_output.h"

#include <QRegularExpression>

namespace coppice::fuzz {
namespace {

void readCommand(const QByteArray &line) {
    static const QRegularExpression literal(uR"re('[^']*'|"(?:[^"$`\\]|\\.)*")re"_s);
    static const QRegularExpression active(uR"([$`<>(){};|&\\'"\n ])"_s);
    for (const QStringList &words : plainCommandsIn(QString::fromUtf8(line)).value_or(QList<QStringList>()))
        for (QString word : words)
            require(!word.remove(literal).contains(active), "a plain word holds nothing that the shell acts on");
}

void mergeTexts(const QByteArray &base, const QByteArray &ours, const QByteArray &theirs) {
    require(mergedLines(base, ours, base) == ours, "merging with no change gives the other side");
    require(mergedLines(base, ours, theirs) == mergedLines(base, theirs, ours), "a merge takes no side");
    require(unifiedDiff(u"f"_s, base, ours).isEmpty() == (base == ours), "only equal texts have no diff");
}

} // namespace

// A command line; a terminal's output; and, between form feeds, three versions of a file.
void readTexts(const QByteArray &bytes) {
    readCommand(bytes);
    const Utf8 shown = cleanTerminalOutput(bytes);
    require(shown.isValidUtf8() && !shown.contains('\x1b'), "a command's output becomes plain text");
    const QByteArrayList versions = toValidUtf8(bytes).split('\f');
    mergeTexts(versions.value(0), versions.value(1), versions.value(2));
}

} // namespace coppice::fuzz
