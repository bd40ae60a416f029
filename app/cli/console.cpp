#include "console.h"

#include <QFile>
#include <QRegularExpression>

#include <cstdio>
#include <termios.h>
#include <unistd.h>

namespace coppice::cli {

void print(QByteArrayView text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fflush(stdout);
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
