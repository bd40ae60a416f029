#pragma once

#include <QString>

namespace coppice {

// A whole number of picodollars, so that sums are exact: a price of $0.000001 a million tokens is 1 a token.
// Arithmetic stops at about nine million dollars rather than wrap around.
struct Money {
    qint64 picodollars = 0;

    static Money fromDollars(double dollars);
    double dollars() const;
    // Every digit, as in "0.01515".
    QByteArray toDecimal() const;
    // For people, as in "$1,204.50", "$0.31" or "$0.0042".
    QString toString() const;

    Money &operator+=(Money other);
    Money operator+(Money other) const { return other += *this; }
    Money operator-(Money other) const { return *this + Money{-other.picodollars}; }
    Money operator*(qint64 count) const;
    // To the nearest picodollar.
    Money scaled(double factor) const;

    auto operator<=>(const Money &) const = default;
};

} // namespace coppice
