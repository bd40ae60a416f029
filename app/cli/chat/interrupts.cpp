#include "interrupts.h"

#include <QCoreApplication>
#include <QSocketNotifier>

#include <array>
#include <csignal>
#include <fcntl.h>
#include <unistd.h>

namespace coppice::cli {
namespace {

std::array<int, 2> signalPipe{};

void noteSignal(int number) {
    const auto byte = static_cast<char>(number);
    [[maybe_unused]] const auto written = ::write(signalPipe[1], &byte, 1);
}

} // namespace

Interrupts::Interrupts() {
    if (::pipe2(signalPipe.data(), O_CLOEXEC | O_NONBLOCK) != 0)
        return;
    for (const int number : {SIGINT, SIGTERM, SIGHUP})
        std::signal(number, noteSignal);
    connect(new QSocketNotifier(signalPipe[0], QSocketNotifier::Read, this), &QSocketNotifier::activated, this, [this] {
        char number = 0;
        if (::read(signalPipe[0], &number, 1) == 1 && number == SIGINT)
            emit interrupted();
        else
            QCoreApplication::quit();
    });
}

} // namespace coppice::cli
