#pragma once

#include <QString>

#include <pty.h>
#include <unistd.h>

namespace coppice::test {

class PseudoTerminal {
public:
    PseudoTerminal() { ::openpty(&m_keyboard, &m_device, nullptr, nullptr, nullptr); }
    Q_DISABLE_COPY_MOVE(PseudoTerminal)
    ~PseudoTerminal() {
        ::close(m_keyboard);
        ::close(m_device);
    }

    QString path() const { return QString::fromLocal8Bit(::ttyname(m_device)); }
    qsizetype type(const QByteArray &text) const { return ::write(m_keyboard, text.constData(), text.size()); }

private:
    int m_keyboard = -1;
    int m_device = -1;
};

} // namespace coppice::test
