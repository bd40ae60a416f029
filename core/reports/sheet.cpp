#include "reports/sheet.h"

#include <QLocale>

namespace coppice {
namespace {

qsizetype terminalWidthOf(const QString &text) {
    const auto isWide = [](QChar c) {
        const QChar::Script script = c.script();
        return script == QChar::Script_Han || script == QChar::Script_Hangul || script == QChar::Script_Hiragana ||
               script == QChar::Script_Katakana;
    };
    return text.size() + std::ranges::count_if(text, isWide);
}

} // namespace

QString toPlainText(const Sheet &sheet) {
    constexpr qsizetype widestCell = 60;
    constexpr qsizetype widestRemark = 240;
    QList<QStringList> lines = QList<QStringList>{sheet.headings} + sheet.rows + QList<QStringList>{sheet.total};
    QList<qsizetype> widths(sheet.headings.size());
    for (QStringList &cells : lines) {
        for (qsizetype column = 0; column < cells.size(); ++column) {
            const bool isRemark = column + 1 == widths.size() && column < sheet.textColumns; // it pushes nothing aside
            cells[column] = excerptOf(printable(cells[column]).toUtf8(), isRemark ? widestRemark : widestCell);
            widths[column] = std::max(widths[column], terminalWidthOf(cells[column]));
        }
    }
    QString text;
    for (const QStringList &cells : std::as_const(lines)) {
        for (qsizetype column = 0; column < cells.size(); ++column) {
            const bool last = column + 1 == cells.size();
            const QString padding(widths[column] - terminalWidthOf(cells[column]), u' ');
            text += column >= sheet.textColumns ? padding + cells[column]
                    : last                      ? cells[column]
                                                : cells[column] + padding;
            text += last ? u"\n" : u"  ";
        }
    }
    return text;
}

QString printable(QString text) {
    for (QChar &c : text)
        if (c.category() == QChar::Other_Control)
            c = u' ';
    return text;
}

QString groupedCount(qint64 count) {
    static const QLocale english(QLocale::English);
    return english.toString(count);
}

} // namespace coppice
