#pragma once

#include <QObject>
#include <QStringList>

#include <memory>

namespace coppice::test {

using TestFactory = std::unique_ptr<QObject> (*)();

bool registerTest(const char *file, TestFactory factory);

// `program [FILE_STEM [Qt Test arguments]]` runs the class of one file, or of all.
int runTests(QStringList arguments);

} // namespace coppice::test

#define COPPICE_TEST(Class)                                                                                            \
    [[maybe_unused]] const bool registered##Class = ::coppice::test::registerTest(                                     \
        __FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });
