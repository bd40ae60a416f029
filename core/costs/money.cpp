#include "costs/money.h"

#include "base/text.h"

#include <QLocale>

#include <cmath>

namespace coppice {
namespace {

constexpr qint64 picodollarsPerDollar = 1'000'000'000'000;
constexpr qint64 mostPicodollars = 9'000'000 * picodollarsPerDollar;

Money nearestTo(double picodollars) {
    constexpr auto most = static_cast<double>(mostPicodollars);
    return {std::isnan(picodollars) ? 0 : std::llround(std::clamp(picodollars, -most, most))};
}

} // namespace

Money Money::fromDollars(double dollars) {
    return nearestTo(dollars * static_cast<double>(picodollarsPerDollar));
}

double Money::dollars() const {
    return static_cast<double>(picodollars) / static_cast<double>(picodollarsPerDollar);
}

QByteArray Money::toDecimal() const {
    const qint64 size = std::abs(picodollars);
    QByteArray fraction = QByteArray::number(size % picodollarsPerDollar).rightJustified(12, '0');
    while (fraction.endsWith('0'))
        fraction.chop(1);
    const QByteArray whole = (picodollars < 0 ? "-" : "") + QByteArray::number(size / picodollarsPerDollar);
    return fraction.isEmpty() ? whole : whole + '.' + fraction;
}

QString Money::toString() const {
    const double size = std::abs(dollars());
    const QString sign = picodollars < 0 ? u"-"_s : QString();
    if (size > 0 && size < 0.00005)
        return sign + u"<$0.0001"_s;
    return sign + u'$' + QLocale(QLocale::English).toString(size, 'f', size > 0 && size < 0.00995 ? 4 : 2);
}

Money &Money::operator+=(Money other) {
    qint64 sum = 0;
    if (__builtin_add_overflow(picodollars, other.picodollars, &sum))
        sum = picodollars < 0 ? -mostPicodollars : mostPicodollars;
    picodollars = std::clamp(sum, -mostPicodollars, mostPicodollars);
    return *this;
}

Money Money::operator*(qint64 count) const {
    qint64 product = 0;
    if (__builtin_mul_overflow(picodollars, count, &product))
        return scaled(static_cast<double>(count));
    return Money{} + Money{product};
}

Money Money::scaled(double factor) const {
    return nearestTo(static_cast<double>(picodollars) * factor);
}

} // namespace coppice
