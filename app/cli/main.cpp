#include "subcommand.h"

#include <QCoreApplication>
#include <QMap>

namespace coppice::cli {
namespace {

QMap<QString, Subcommand> &subcommands() {
    static QMap<QString, Subcommand> all;
    return all;
}

QString overview() {
    QString text = u"Usage: coppice-cli COMMAND [OPTIONS]\n\nCommands:\n"_s;
    for (const Subcommand &subcommand : std::as_const(subcommands()))
        text += u"  %1%2\n"_s.arg(subcommand.name.leftJustified(10), subcommand.summary);
    return text + u"\nRun coppice-cli COMMAND --help for a command's options."_s;
}

Result<void> dispatch(QStringList arguments) {
    const QString verb = arguments.value(1);
    if (verb == u"--help" || verb == u"-h" || verb == u"--version") {
        print((verb == u"--version" ? u"coppice-cli " COPPICE_VERSION ""_s : overview()).toUtf8() + '\n');
        return {};
    }
    if (!subcommands().contains(verb))
        return failure(ErrorCode::Usage, verb.isEmpty() ? u"Name a command.\n\n"_s + overview()
                                                        : u"There is no command \"%1\".\n\n%2"_s.arg(verb, overview()));

    const Subcommand subcommand = subcommands().value(arguments.takeAt(1));
    QCommandLineParser parser;
    parser.setApplicationDescription(subcommand.summary);
    parser.addOption({{u"h"_s, u"help"_s}, u"Show this help."_s});
    subcommand.describe(parser);
    if (!parser.parse(arguments))
        return failure(ErrorCode::Usage, parser.errorText());
    if (parser.isSet(u"help"_s)) {
        print(u"Usage: coppice-cli %1 %2"_s.arg(verb, parser.helpText().section(u' ', 2)).toUtf8());
        return {};
    }
    if (const QStringList stray = parser.positionalArguments();
        subcommand.takes == Subcommand::Takes::OptionsOnly && !stray.isEmpty())
        return failure(ErrorCode::Usage,
                       u"The command %1 takes options only, not \"%2\". --help lists them."_s.arg(verb, stray.first()));
    return subcommand.run(parser);
}

} // namespace

Registration::Registration(const Subcommand &subcommand) {
    subcommands().insert(subcommand.name, subcommand);
}

} // namespace coppice::cli

int main(int argc, char **argv) {
    const QCoreApplication application(argc, argv);
    const auto outcome = coppice::cli::dispatch(QCoreApplication::arguments()).and_then(coppice::cli::checkOutput);
    if (outcome)
        return 0;
    coppice::cli::sayAside("coppice-cli: " + outcome.error().message);
    return outcome.error().code == coppice::ErrorCode::Usage ? 2 : 1;
}
