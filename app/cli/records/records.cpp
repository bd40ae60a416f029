#include "records.h"

#include "settings/home.h"

namespace coppice::cli {

Result<Store> openStore() {
    return Store::open(Home::fromEnvironment().storeFile());
}

Result<qint64> idFrom(const QString &text) {
    bool isNumber = false;
    const qint64 id = text.toLongLong(&isNumber);
    if (!isNumber || id <= 0)
        return failure(ErrorCode::NotFound, u"\"%1\" is no id. The commands sessions and tree list them."_s.arg(text));
    return id;
}

Result<SessionInfo> sessionArgument(const Store &store, const QCommandLineParser &parser) {
    if (parser.positionalArguments().size() != 1)
        return failure(ErrorCode::Usage, u"Give the id of one session. The command sessions lists them."_s);
    return idFrom(parser.positionalArguments().constFirst()).and_then([&](SessionId id) {
        return store.sessions().find(id);
    });
}

void addJsonOption(QCommandLineParser &parser) {
    parser.addOption({u"json"_s, u"Print JSON."_s});
}

bool wantsJson(const QCommandLineParser &parser) {
    return parser.isSet(u"json"_s);
}

} // namespace coppice::cli
