#include "../records/records.h"

namespace coppice::cli {
namespace {

void describeBackup(QCommandLineParser &parser) {
    parser.addPositionalArgument(u"FILE"_s, u"Where to put the copy. It must not exist."_s);
}

Result<void> runBackup(const QCommandLineParser &parser) {
    if (parser.positionalArguments().size() != 1)
        return failure(ErrorCode::Usage, u"Name one file for the copy, as in: coppice-cli backup coppice-copy.db"_s);
    return openStore().and_then(
        [&](const Store &store) { return store.backUp(parser.positionalArguments().constFirst()); });
}

const Registration backupCommand({u"backup"_s, u"Copy the whole store, even while it is in use."_s, describeBackup,
                                  runBackup, Subcommand::Takes::Arguments});

} // namespace
} // namespace coppice::cli
