#pragma once

#include <QProcessEnvironment>

namespace coppice {

// The user's environment without keys and tokens, and set up so that nothing waits for a terminal. Secrets are
// known by their looks, unless they are among the `passed` names, and by being among the `hidden` ones.
QProcessEnvironment commandEnvironment(const QStringList &hidden = {}, const QStringList &passed = {});

} // namespace coppice
