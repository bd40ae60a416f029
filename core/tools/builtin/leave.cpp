#include "tools/builtin/leave.h"

#include "tools/instructions/skills.h"
#include "tools/sandbox/exposure.h"

namespace coppice {

Permission leaveToRead(const Place &place, const ToolInput &input) {
    if (isPrivateFile(place.path, input.folder, input.settings.tools))
        return {Permission::Kind::Guarded, place.path};
    const bool isFree = place.inside || belongsToUsersSkill(place.path, input.folder.home);
    return {isFree ? Permission::Kind::None : Permission::Kind::ReadOutside, place.path};
}

Permission leaveToChange(const Place &place, const ToolInput &input) {
    if (isProtectedFile(place.path, input.folder, input.settings.tools))
        return {Permission::Kind::Guarded, place.path};
    return {place.inside ? Permission::Kind::Edit : Permission::Kind::WriteOutside, place.path};
}

} // namespace coppice
