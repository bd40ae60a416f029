// libFuzzer's way into the target that COPPICE_FUZZ_TARGET names.
#include "parsers/parsers.h"

#include <QCoreApplication>
#include <QRandomGenerator>
#include <QRegularExpression>

#include <algorithm>
#include <cstdint>

namespace {

const coppice::fuzz::Target *chosenTarget = nullptr;

template <typename T>
T anyOf(const QList<T> &list, QRandomGenerator &dice) {
    return list.at(dice.bounded(list.size()));
}

QByteArray withLineMoved(const QByteArray &bytes, QRandomGenerator &dice) {
    QByteArrayList lines = bytes.split('\n');
    const qsizetype from = dice.bounded(lines.size());
    const QByteArray line = dice.bounded(2) == 0 ? lines.at(from) : lines.takeAt(from);
    lines.insert(dice.bounded(lines.size() + 1), line);
    return lines.join('\n');
}

// Puts an awkward value, or another of the same input, in the place of a JSON value or key.
QByteArray withValueReplaced(QByteArray bytes, QRandomGenerator &dice) {
    static const QRegularExpression value(QStringLiteral(
        R"re("(?:[^"\\\n]|\\.)*+"|-?\d[\d.e+]*|true|false|null|\{(?:[^{}\n]++|(?R))*+\}|\[[^][\n]*+\])re"));
    static const QByteArrayList awkward = QByteArray(R"(null true 0 -1 0.5 1e308 2147483648 9223372036854775807 )"
                                                     R"(-9223372036854775808 "" "\ud800" "\u0000" "%1" "{" [] {} [{}])")
                                              .split(' ');
    const QString text = QString::fromLatin1(bytes);
    const auto anyValue = [&] { return value.match(text, dice.bounded(text.size() + 1)); };
    const QRegularExpressionMatch old = anyValue();
    const QByteArray fresh = dice.bounded(2) == 0 ? anyOf(awkward, dice) : anyValue().captured().toLatin1();
    return old.hasMatch() ? bytes.replace(old.capturedStart(), old.capturedLength(), fresh) : bytes;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" {

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    static const auto *application = new QCoreApplication(*argc, *argv); // libFuzzer leaves by exit()
    Q_UNUSED(application)
    for (const coppice::fuzz::Target &target : coppice::fuzz::targets)
        if (qgetenv("COPPICE_FUZZ_TARGET") == target.name)
            chosenTarget = &target;
    if (!chosenTarget)
        qFatal("COPPICE_FUZZ_TARGET names no target of tests/fuzz/parsers/parsers.h");
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    chosenTarget->read(QByteArray(reinterpret_cast<const char *>(data), static_cast<qsizetype>(size)));
    return 0;
}

// Most changes of single bytes only spoil the JSON, and so never reach the code that reads it.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    QRandomGenerator dice(seed);
    const int way = dice.bounded(4);
    if (way == 0)
        return LLVMFuzzerMutate(data, size, most);
    const QByteArray old(reinterpret_cast<const char *>(data), static_cast<qsizetype>(size));
    const QByteArray changed = way == 1 ? withLineMoved(old, dice) : withValueReplaced(old, dice);
    const size_t kept = std::min(most, static_cast<size_t>(changed.size()));
    std::copy_n(changed.constData(), kept, data);
    return kept;
}
}
// NOLINTEND(readability-identifier-naming)
