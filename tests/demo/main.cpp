#include "terminal_stage.h"

#include <cstdio>
#include <span>

int main(int argc, char **argv) {
    using namespace coppice;
    QStringList options;
    for (const char *option : std::span(argv, argc).subspan(1))
        options += QString::fromLocal8Bit(option);
    options.removeAll(u"--terminal"_s);
    const bool hurries = options.removeAll(u"--hurry"_s) > 0;
    if (!options.isEmpty()) {
        std::fputs("Usage: coppice-demo [--terminal] [--hurry]\n\n"
                   "  --terminal  play in the terminal, not in the window\n"
                   "  --hurry     leave no time to read, and close at the end\n",
                   stderr);
        return 2;
    }

    const QCoreApplication application(argc, argv);
    const Result<void> outcome = demo::Director::prepare(hurries).and_then(
        [&](const std::unique_ptr<demo::Director> &director) { return demo::playInTerminal(*director); });
    if (!outcome)
        std::fprintf(stderr, "coppice-demo: %s\n", qUtf8Printable(outcome.error().message));
    return outcome ? 0 : 1;
}
