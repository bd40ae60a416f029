#include "console.h"

#include <QFile>
#include <QRegularExpression>

#include <cstdio>
#include <utility>

#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

namespace coppice::cli {
namespace {

int outputError = 0;

} // namespace

void print(QByteArrayView text) {
    if (std::cmp_less(std::fwrite(text.data(), 1, text.size(), stdout), text.size()) || std::fflush(stdout) != 0)
        outputError = errno;
}

Result<void> checkOutput() {
    if (outputError != 0)
        return failure(ErrorCode::Storage, u"Cannot write to standard output: %1."_s.arg(qt_error_string(outputError)));
    return {};
}

Utf8 withoutControls(QString text) {
    static const QRegularExpression controls(uR"([\x00-\x08\x0B-\x1F\x7F-\x9F])"_s);
    return text.remove(u'\r').replace(controls, u"\uFFFD"_s).toUtf8();
}

void say(const QString &line) {
    print(withoutControls(line) + '\n');
}

void sayAside(const QString &line) {
    std::fputs(withoutControls(line) + '\n', stderr);
}

Result<QString> readPiped(qint64 mostBytes) {
    struct stat source{};
    QFile input;
    if (::fstat(STDIN_FILENO, &source) != 0 || !(S_ISFIFO(source.st_mode) || S_ISREG(source.st_mode)) ||
        !input.open(STDIN_FILENO, QIODevice::ReadOnly))
        return QString();
    const QByteArray bytes = input.read(mostBytes + 1);
    if (bytes.size() > mostBytes)
        return failure(ErrorCode::BadInput, u"Piped text may have %1 MB."_s.arg(mostBytes / 1'000'000));
    return QString::fromUtf8(bytes);
}

std::optional<QString> readAnswer() {
    // Unbuffered, since the chat reads on from here.
    QFile input;
    if (!input.open(STDIN_FILENO, QIODevice::ReadOnly | QIODevice::Unbuffered))
        return {};
    constexpr qint64 longestAnswer = 65'536;
    const QByteArray line = input.readLine(longestAnswer);
    return line.isEmpty() ? std::nullopt : std::optional(QString::fromUtf8(line).trimmed());
}

QString readSecret() {
    termios shown{};
    if (tcgetattr(STDIN_FILENO, &shown) != 0)
        return readAnswer().value_or(QString());
    termios hidden = shown;
    hidden.c_lflag = (hidden.c_lflag & ~ECHO) | ECHONL;
    print("Key: ");
    tcsetattr(STDIN_FILENO, TCSANOW, &hidden);
    const std::optional<QString> secret = readAnswer();
    tcsetattr(STDIN_FILENO, TCSANOW, &shown);
    return secret.value_or(QString());
}

bool userAgrees(const QString &question) {
    print(withoutControls(question) + " [y/N] ");
    const QString answer = readAnswer().value_or(QString()).toLower();
    return answer == u"y" || answer == u"yes";
}

} // namespace coppice::cli
