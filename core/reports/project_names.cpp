#include "reports/project_names.h"

#include "base/text.h"

#include <algorithm>

namespace coppice {

QString projectName(const QString &project) {
    const QString name = project.sliced(std::max(project.lastIndexOf(u'/'), project.lastIndexOf(u'\\')) + 1);
    return project.isEmpty() ? u"No folder"_s : name.isEmpty() ? project : name;
}

QHash<QString, QString> projectNames(const QStringList &projects) {
    const auto endingsOf = [](const QString &project) {
        QStringList endings{projectName(project)};
        for (qsizetype depth = 2; depth <= project.count(u'/'); ++depth)
            endings += project.section(u'/', -depth);
        return endings;
    };
    QHash<QString, int> uses;
    for (const QString &project : projects)
        for (const QString &ending : endingsOf(project))
            ++uses[ending];
    QHash<QString, QString> names;
    for (const QString &project : projects) {
        const QStringList endings = endingsOf(project);
        const auto own = std::ranges::find(endings, 1, [&](const QString &ending) { return uses.value(ending); });
        names.insert(project, own == endings.end() ? project : *own);
    }
    return names;
}

} // namespace coppice
