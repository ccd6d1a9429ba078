// The header is also C++, and its inputs can grow.

#include <denizen.h>

// A field that is added later must not land in padding, which an older caller need not have zeroed.
#define ENDS_WITH(Struct, field) \
    static_assert(offsetof(Struct, field) + sizeof(Struct::field) == sizeof(Struct), #Struct " ends in padding")

ENDS_WITH(DenizenProjectDesc, tick_rate);
ENDS_WITH(DenizenActorDesc, level);
ENDS_WITH(DenizenSpawnDesc, phases);
ENDS_WITH(DenizenStimulusDesc, seconds);
ENDS_WITH(DenizenDamageDesc, reserved);
ENDS_WITH(DenizenOrderDesc, reserved);
ENDS_WITH(DenizenObstacleDesc, reserved);
ENDS_WITH(DenizenPathDesc, reserved);
ENDS_WITH(DenizenObserverDesc, reserved);
ENDS_WITH(DenizenRules, damage);

extern "C" const char *version_from_cpp(void) { return denizen_version(); }
