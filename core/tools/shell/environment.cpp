#include "tools/shell/environment.h"

#include "base/text.h"

#include <QRegularExpression>

namespace coppice {

QProcessEnvironment commandEnvironment(const QStringList &hidden, const QStringList &passed) {
    static const QRegularExpression secretName(
        uR"(^(?!GIT_CONFIG_KEY_).*((^|_)(KEYS?|PASS|PAT)|_PWD|APIKEY|TOKEN|SECRETS?|PASS(WORD|WD|PHRASE)|CREDENTIALS?)(_|$))"_s,
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression addressWithPassword(uR"(://[^/@\s]*:[^/@\s]+@)"_s);
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const QString &name : environment.keys()) {
        const bool looksSecret = name.contains(secretName) || environment.value(name).contains(addressWithPassword);
        if (hidden.contains(name) || (looksSecret && !passed.contains(name)))
            environment.remove(name);
    }
    environment.insert(u"TERM"_s, u"dumb"_s);
    environment.insert(u"PAGER"_s, u"cat"_s);
    environment.insert(u"GIT_EDITOR"_s, u"true"_s);
    environment.insert(u"GIT_TERMINAL_PROMPT"_s, u"0"_s);
    return environment;
}

} // namespace coppice
