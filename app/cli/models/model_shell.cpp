#include "model_shell.h"

#include <QFile>
#include <QRegularExpression>

#include <termios.h>
#include <unistd.h>

namespace coppice::cli {

void say(const QString &line) {
    static const QRegularExpression controls(uR"([^\P{Cc}\n])"_s);
    print(QString(line).remove(controls).toUtf8() + '\n');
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

} // namespace coppice::cli
