#pragma once

#include "tools/toolbox.h"

#include <QTemporaryDir>

namespace coppice::test {

// A toolbox on a throw-away folder, with a throw-away home for the user and for Coppice.
class Workbench {
public:
    explicit Workbench(ApprovalMode mode = ApprovalMode::All);
    ~Workbench();
    Q_DISABLE_COPY_MOVE(Workbench)

    // `name` is relative to the folder.
    QString path(const QString &name) const { return folder + u'/' + name; }
    void put(const QString &name, const QByteArray &bytes) const;
    QByteArray get(const QString &name) const;
    bool has(const QString &name) const;

    Toolbox &toolbox();
    void restart() { m_toolbox.reset(); }

    void begin(const QString &tool, const QJsonObject &arguments);
    ToolResult result();
    ToolResult call(const QString &tool, const QJsonObject &arguments);
    ToolResult bash(const QString &command) { return call(u"bash"_s, {{u"command"_s, command}}); }
    Utf8 read(const QString &name) { return textOf(call(u"read"_s, {{u"path"_s, name}}).blocks); }
    ToolResult write(const QString &name, const QString &content);
    ToolResult edit(const QString &name, const QString &oldText, const QString &newText);

    QTemporaryDir root;
    QString folder;
    QString userHome;
    Home home;
    Settings settings;
    qint64 pageBytes = 51'200;
    std::optional<ApprovalAnswer> answer = ApprovalAnswer{.allow = true}; // nothing leaves requests open
    QList<ApprovalRequest> asked;
    QStringList warnings;
    Utf8 printed;

private:
    QByteArray m_realHome;
    std::unique_ptr<Toolbox> m_toolbox;
    std::optional<ToolResult> m_result;
};

bool waitUntil(const std::function<bool()> &holds);

inline Utf8 said(const ToolResult &result) {
    return textOf(result.blocks);
}

} // namespace coppice::test

#define VERIFY_HAS(text, part)                                                                                         \
    do {                                                                                                               \
        const QByteArray whole = QByteArray().append(text);                                                            \
        QVERIFY2(whole.contains(part), whole.right(600).constData());                                                  \
    } while (false)
