#include "terminal_stage.h"
#include "window_stage.h"

#include <QGuiApplication>

#include <cstdio>
#include <span>

int main(int argc, char **argv) {
    using namespace coppice;
    QStringList options;
    for (const char *option : std::span(argv, argc).subspan(1))
        options += QString::fromLocal8Bit(option);
    const bool inTerminal = options.removeAll(u"--terminal"_s) > 0;
    const bool hurries = options.removeAll(u"--hurry"_s) > 0;
    if (!options.isEmpty()) {
        std::fputs("Usage: coppice-demo [--terminal] [--hurry]\n\n"
                   "  --terminal  play in the terminal, not in the window\n"
                   "  --hurry     leave no time to read, and close at the end\n",
                   stderr);
        return 2;
    }

    const std::unique_ptr<QCoreApplication> application =
        inTerminal ? std::make_unique<QCoreApplication>(argc, argv) : std::make_unique<QGuiApplication>(argc, argv);
    const Result<void> outcome =
        demo::Director::prepare(hurries).and_then([&](const std::unique_ptr<demo::Director> &director) {
            return inTerminal ? demo::playInTerminal(*director) : demo::playInWindow(*director, hurries);
        });
    if (!outcome)
        std::fprintf(stderr, "coppice-demo: %s\n", qUtf8Printable(outcome.error().message));
    return outcome ? 0 : 1;
}
