#pragma once

#include <QtGlobal>

// What neither Qt nor POSIX offers. Each operating system needs a system_NAME.cpp.
namespace coppice {

qint64 physicalMemoryBytes();
// Whether a window could be opened.
bool hasDisplay();
// With a heap for each thread, each worker would keep the most that it ever held: 200 MB on a long session.
void shareOneHeap();
// For the rest of its life, the calling thread gets a core mostly when others leave it free.
void yieldToOtherThreads();

// For a new process, before its program starts: the kernel kills it when `parent` ends, even by kill -9.
void endWithParent(qint64 parent);
// Likewise. A flood of output then takes far fewer turns of the reader's event loop.
void enlargeOutputPipe();

} // namespace coppice
