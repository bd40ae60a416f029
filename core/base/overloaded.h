#pragma once

#include <variant>

namespace coppice {

template <typename... Handlers>
struct Overloaded : Handlers... {
    using Handlers::operator()...;
};

// Calls the handler that takes what `variant` holds.
template <typename Variant, typename... Handlers>
decltype(auto) match(Variant &&variant, Handlers... handlers) {
    return std::visit(Overloaded<Handlers...>{std::move(handlers)...}, std::forward<Variant>(variant));
}

} // namespace coppice
