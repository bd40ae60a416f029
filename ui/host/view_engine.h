#pragma once

#include <QQmlEngine>

namespace coppice {

// A QML engine that knows the module Coppice and its icons, and that can reach no network.
class ViewEngine : public QQmlEngine {
public:
    ViewEngine();
};

} // namespace coppice
