#include "shop.h"

#include <QDir>
#include <QRandomGenerator>

namespace coppice::demo {
namespace {

QString clockAt(int second) {
    return QTime(9, 0).addSecs(second).toString(u"HH:mm:ss");
}

Utf8 requestLog(int lines, quint32 seed) {
    const QStringList pages{u"/"_s, u"/search"_s, u"/basket"_s, u"/products/hazel-hurdle"_s, u"/products/bean-poles"_s};
    QRandomGenerator dice(seed);
    QString log;
    for (int line = 0; line < lines; ++line)
        log += dice.bounded(9) == 0
                   ? u"%1 POST /checkout 200 took %2 ms\n"_s.arg(clockAt(line)).arg(dice.bounded(4100, 5900))
                   : u"%1 GET %2 200 took %3 ms\n"_s.arg(clockAt(line), pages.at(dice.bounded(pages.size())))
                         .arg(dice.bounded(8, 90));
    return log.toUtf8();
}

} // namespace

Result<void> writeShop(const QString &folder) {
    QMap<QString, Utf8> files{
        {u"pool.conf"_s, "[database]\nconnections = 5\nwait_seconds = 5\nrelease = at_end_of_request\n"},
        {u"logs/access.log"_s, requestLog(9000, 100) +
                                   "11:30:00 WARN connection pool exhausted: 5 of 5 are held by payment calls\n" +
                                   requestLog(9000, 101)}};
    for (int host = 1; host <= shopHosts; ++host)
        files.insert(u"logs/web-%1.log"_s.arg(host), requestLog(130, host));

    QDir().mkpath(folder + u"/logs"_s);
    for (const auto &[name, text] : files.asKeyValueRange())
        if (QFile file(folder + u'/' + name); !file.open(QIODevice::WriteOnly) || file.write(text) != text.size())
            return failure(ErrorCode::Storage, u"Cannot write %1: %2."_s.arg(file.fileName(), file.errorString()));
    return {};
}

Utf8 alertsOfDay(int day) {
    const QStringList alerts{u"checkout took longer than four seconds for most customers"_s,
                             u"every database connection is in use, and requests are waiting"_s,
                             u"the payment provider is answering slowly, but without errors"_s,
                             u"checkout is back to normal, now that there are fewer orders"_s};
    QRandomGenerator dice(day);
    QString text;
    for (int line = 0; line < 100; ++line)
        text += u"%1 web-%2: %3\n"_s.arg(clockAt(line * 271))
                    .arg(dice.bounded(1, shopHosts))
                    .arg(alerts.at(dice.bounded(alerts.size())));
    return text.toUtf8();
}

} // namespace coppice::demo
