// The header is also C++, and its structs grow only as it says.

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
ENDS_WITH(DenizenRules, blow_size);

// Compiled programs have these sizes built in.
#define NEVER_GROWS(Struct, size) static_assert(sizeof(void *) != 8 || sizeof(Struct) == size, #Struct " has changed")

NEVER_GROWS(DenizenVec3, 12);
NEVER_GROWS(DenizenName, 8);
NEVER_GROWS(DenizenValue, 48);
NEVER_GROWS(DenizenField, 56);
NEVER_GROWS(DenizenScript, 16);
NEVER_GROWS(DenizenClip, 32);
NEVER_GROWS(DenizenTaskId, 16);

extern "C" const char *version_from_cpp(void) { return denizen_version(); }
