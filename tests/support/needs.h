#pragma once

#include <QString>

// Outside parts that some tests need. Each function gives a path, or nothing if the part is not on this machine.
namespace coppice::test {

// A file or folder below $COPPICE_FIXTURES, such as "logs/expected.json".
QString fixturePath(const QString &name);
// A program on the PATH.
QString programPath(const QString &name);
// The GGUF file at $COPPICE_TEST_MODEL.
QString testModelPath();

} // namespace coppice::test

// Skips the test if `path` is empty. `./run test` lists what was skipped, and CI fails on it.
#define COPPICE_NEEDS(path)                                                                                            \
    do {                                                                                                               \
        if ((path).isEmpty())                                                                                          \
            QSKIP("needs " #path);                                                                                     \
    } while (false)
