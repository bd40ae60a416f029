#include "workbench.h"

#include "tools/files/file_io.h"

#include <QDir>
#include <QJsonDocument>
#include <QTest>
#include <QTimer>

namespace coppice::test {

bool waitUntil(const std::function<bool()> &holds) {
    // QTest::qWaitFor sleeps between events, which would throttle a command's output.
    QTimer tick;
    tick.start(20);
    for (const QDeadlineTimer deadline(90'000); !holds() && !deadline.hasExpired();) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    return holds();
}

Workbench::Workbench(ApprovalMode mode)
    : folder(realPath(root.filePath(u"project"_s))),
      userHome(realPath(root.filePath(u"user"_s))),
      home(Home::in(realPath(root.filePath(u"coppice"_s)))),
      m_realHome(qgetenv("HOME")) {
    settings.approve = mode;
    for (const QString &made : {folder, userHome, home.dataFolder})
        QDir().mkpath(made);
    qputenv("HOME", QFile::encodeName(userHome));
}

Workbench::~Workbench() {
    m_toolbox.reset();
    qputenv("HOME", m_realHome);
}

void Workbench::put(const QString &name, const QByteArray &bytes) const {
    QVERIFY(writeWholeFile(QDir::cleanPath(path(name)), bytes));
}

QByteArray Workbench::get(const QString &name) const {
    return readWholeFile(path(name)).value_or("(missing)");
}

bool Workbench::has(const QString &name) const {
    return QFile::exists(path(name));
}

Toolbox &Workbench::toolbox() {
    if (m_toolbox)
        return *m_toolbox;
    m_toolbox = std::make_unique<Toolbox>(folder, home, settings);
    Toolbox *box = m_toolbox.get();
    QObject::connect(box, &Toolbox::finished, box, [this](const ToolResult &result) {
        QVERIFY2(!m_result, "finished twice");
        m_result = result;
    });
    QObject::connect(box, &Toolbox::printed, box, [this](const Utf8 &output) { printed += output; });
    QObject::connect(box, &Toolbox::warned, box, [this](const QString &message) { warnings += message; });
    QObject::connect(box, &Toolbox::approvalNeeded, box, [this, box](const ApprovalRequest &request) {
        asked += request;
        if (answer)
            box->answer({request.id, answer->allow, answer->reason, answer->always});
    });
    return *box;
}

void Workbench::begin(const QString &tool, const QJsonObject &arguments) {
    m_result.reset();
    toolbox().run({u"call"_s, tool, QJsonDocument(arguments).toJson()}, pageBytes);
    QVERIFY2(!m_result, "finished before run() returned");
}

ToolResult Workbench::result() {
    waitUntil([this] { return m_result.has_value(); });
    return std::exchange(m_result, {})
        .value_or(ToolResult{.blocks = {Text{"(never finished)"}}, .outcome = Outcome::Failed});
}

ToolResult Workbench::call(const QString &tool, const QJsonObject &arguments) {
    begin(tool, arguments);
    return result();
}

ToolResult Workbench::write(const QString &name, const QString &content) {
    return call(u"write"_s, {{u"path"_s, name}, {u"content"_s, content}});
}

ToolResult Workbench::edit(const QString &name, const QString &oldText, const QString &newText) {
    return call(u"edit"_s, {{u"path"_s, name}, {u"old_text"_s, oldText}, {u"new_text"_s, newText}});
}

} // namespace coppice::test
