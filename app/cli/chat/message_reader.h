#pragma once

#include "base/result.h"

#include <QByteArrayList>
#include <QTimer>

#include <optional>

namespace coppice::cli {

// Makes messages of lines. Those that arrive together on a terminal were pasted, and are one message.
class MessageReader : public QObject {
    Q_OBJECT

public:
    MessageReader();

    void add(const QByteArray &line);
    // A line was lost, so the rest of its message is not to be sent either.
    void refuse(const Error &error);
    void flush();

signals:
    void messageRead(const coppice::Result<QString> &message);

private:
    void awaitMore();

    QByteArrayList m_lines;
    std::optional<Error> m_refusal;
    QTimer m_pasting{this};
};

} // namespace coppice::cli
