#include "../records/records.h"

#include "interchange/export/export.h"

#include <QFile>

#include <unistd.h>

namespace coppice::cli {
namespace {

void describeExport(QCommandLineParser &parser) {
    parser.addPositionalArgument(u"ID"_s, u"The session, as the command sessions lists it."_s);
    parser.addOptions(
        {{u"format"_s, u"coppice (the default; it imports back with nothing lost), pi, markdown or html."_s,
          u"FORMAT"_s, u"coppice"_s},
         {{u"o"_s, u"output"_s}, u"Write to this file, not to standard output."_s, u"FILE"_s}});
}

Result<void> exportWith(const Store &store, const ExportFormat &format, const QCommandLineParser &parser) {
    return sessionArgument(store, parser).and_then([&](const SessionInfo &session) -> Result<void> {
        if (parser.isSet(u"output"_s))
            return exportSession(store, session.id, format, parser.value(u"output"_s));
        QFile out;
        const auto unless = [&](bool done) {
            return done ? Result<void>()
                        : failure(ErrorCode::Storage, u"Cannot write to standard output: %1."_s.arg(out.errorString()));
        };
        return unless(out.open(STDOUT_FILENO, QIODevice::WriteOnly))
            .and_then([&] { return exportSession(store, session.id, format, out); })
            .and_then([&] { return unless(out.flush()); });
    });
}

Result<void> runExport(const QCommandLineParser &parser) {
    return exportFormatNamed(parser.value(u"format"_s)).and_then([&](const ExportFormat &format) {
        return openStore().and_then([&](const Store &store) { return exportWith(store, format, parser); });
    });
}

const Registration exportCommand({u"export"_s, u"Write out a session with all its branches."_s, describeExport,
                                  runExport, Subcommand::Takes::Arguments});

} // namespace
} // namespace coppice::cli
