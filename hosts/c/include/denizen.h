// Denizen, an NPC runtime for games. This file is generated from the sources of the denizen-c crate.
//
// Units      Metres and seconds, with Y up and right-handed axes. A yaw is in degrees anticlockwise from +X, seen
//            from above.
// Failures   A call that returns anything but DENIZEN_STATUS_OK has changed no world, unless that is
//            DENIZEN_STATUS_INTERNAL. denizen_last_error() says why.
// Pointers   Each must be null or valid for the length of the call. Text is UTF-8 and ends in a zero. Nothing that
//            is passed in is kept, but for the callbacks and context of DenizenRules.
// Handles    Free each once, in any order, while no call is using it. Freeing null does nothing. A handle may move
//            between threads, and refuses a second call while it is in one. One that has been freed gives
//            DENIZEN_STATUS_STALE_ID.
// Values     A null `const DenizenValue *` stands for nothing, and an `answer` may be null.
// Inputs     Zero a struct that starts with `size`, and set that to its sizeof. A field left zero has its default.
// Reads      Pass the sizeof of the struct that is read. What a function lends lasts until that same function is
//            next called on that same handle, or the handle is freed. Lent text is never null.
// Growth     A program that is compiled with this header runs with every later library, and compiles with every later
//            header. No function, field or value is ever removed, renamed, moved or given another meaning.
//            - A function keeps its parameters. What needs more is a new function.
//            - A struct gains fields only in its `reserved` room, or beyond its present sizeof. The library goes by the
//              size that you give. One that says it never grows keeps its size, and only those are passed by value or
//              lie inside others.
//            - An enum gains values, and an event gains details. Treat a status that you do not know as a failure,
//              and pass over any other value or detail that you do not know.
//            With an earlier library, a field that it lacks reads as zero, and setting one gives
//            DENIZEN_STATUS_UNSUPPORTED. denizen_version_number() tells which library it is.

#ifndef DENIZEN_H
#define DENIZEN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// This header's release, as major * 1000000 + minor * 1000 + patch.
#define DENIZEN_VERSION_NUMBER 1000

// How a call went. `denizen_last_error` says more of a failure.
enum DenizenStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It succeeded.
    DENIZEN_STATUS_OK = 0,
    // A pointer that is needed is null.
    DENIZEN_STATUS_NULL_POINTER = 1,
    // A number is not finite or is out of range, a struct's size is wrong, or text is not UTF-8.
    DENIZEN_STATUS_INVALID_VALUE = 2,
    // An id belongs to something that has left the world, or was never in it.
    DENIZEN_STATUS_STALE_ID = 3,
    // A name matches no kind, variable, entity or the like.
    DENIZEN_STATUS_UNKNOWN_NAME = 4,
    // A file could not be read or written, or a port is taken.
    DENIZEN_STATUS_IO = 5,
    // A file, a save or an update is cut short, malformed or of another format.
    DENIZEN_STATUS_FORMAT = 6,
    // A script failed to load or to run.
    DENIZEN_STATUS_SCRIPT = 7,
    // The input is larger than a stated limit.
    DENIZEN_STATUS_LIMIT = 8,
    // This build or release of the library lacks what was asked for.
    DENIZEN_STATUS_UNSUPPORTED = 9,
    // The handle is in use, by another thread or by the call that this one was made from.
    DENIZEN_STATUS_BUSY = 10,
    // Denizen has a bug. The handles of that call refuse all later ones, and can only be freed.
    DENIZEN_STATUS_INTERNAL = 11,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DenizenStatus DenizenStatus;
#else
typedef uint32_t DenizenStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How much a problem matters.
enum DenizenSeverity
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    DENIZEN_SEVERITY_NOTE = 0,
    DENIZEN_SEVERITY_WARNING = 1,
    DENIZEN_SEVERITY_ERROR = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DenizenSeverity DenizenSeverity;
#else
typedef uint32_t DenizenSeverity;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What sort of thing a fixture is.
enum DenizenFixtureKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // One that has no value here yet.
    DENIZEN_FIXTURE_KIND_OTHER = 0,
    DENIZEN_FIXTURE_KIND_DOOR = 1,
    DENIZEN_FIXTURE_KIND_PLATFORM = 2,
    DENIZEN_FIXTURE_KIND_WALL = 3,
    DENIZEN_FIXTURE_KIND_OBSTACLE = 4,
    DENIZEN_FIXTURE_KIND_LINK = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DenizenFixtureKind DenizenFixtureKind;
#else
typedef uint32_t DenizenFixtureKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a stretch of a path is crossed.
enum DenizenLink
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It is walked.
    DENIZEN_LINK_NONE = 0,
    // One that has no value here yet.
    DENIZEN_LINK_OTHER = 1,
    DENIZEN_LINK_CLIMB = 2,
    DENIZEN_LINK_DROP = 3,
    DENIZEN_LINK_JUMP = 4,
    DENIZEN_LINK_VAULT = 5,
    DENIZEN_LINK_LADDER = 6,
    DENIZEN_LINK_TELEPORT = 7,
    DENIZEN_LINK_LIFT = 8,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DenizenLink DenizenLink;
#else
typedef uint32_t DenizenLink;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Whether a path gets there.
enum DenizenPathStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // There is no way, and it has no points.
    DENIZEN_PATH_STATUS_NONE = 0,
    // It ends as near as it can get.
    DENIZEN_PATH_STATUS_PARTIAL = 1,
    DENIZEN_PATH_STATUS_COMPLETE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DenizenPathStatus DenizenPathStatus;
#else
typedef uint32_t DenizenPathStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What sort of thing happened. Each lists the names of its details.
enum DenizenEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // One that has no value here yet.
    DENIZEN_EVENT_KIND_OTHER = 0,
    // `kind`, `position`
    DENIZEN_EVENT_KIND_SPAWNED = 1,
    // `amount`, `health`, `by`, `damage_type`, `group`, `push`, `punch`
    DENIZEN_EVENT_KIND_DAMAGED = 2,
    // `amount`, `health`, `by`
    DENIZEN_EVENT_KIND_HEALED = 3,
    // `by`, `gibbed`
    DENIZEN_EVENT_KIND_DIED = 4,
    DENIZEN_EVENT_KIND_RESURRECTED = 5,
    // `reason`
    DENIZEN_EVENT_KIND_REMOVED = 6,
    // `to`, `reason`
    DENIZEN_EVENT_KIND_STATE = 7,
    // `to`, `reason`
    DENIZEN_EVENT_KIND_SCHEDULE = 8,
    // `to`, `reason`
    DENIZEN_EVENT_KIND_CONTROL = 9,
    // `order`, `outcome`, `reason`
    DENIZEN_EVENT_KIND_ORDER_ENDED = 10,
    // `enemy`, `reason`
    DENIZEN_EVENT_KIND_ENEMY = 11,
    // `sound`, `position`, `channel`, `volume`, `attenuation`
    DENIZEN_EVENT_KIND_SOUND = 12,
    // `line`, `seconds`, `yell`
    DENIZEN_EVENT_KIND_SPEECH = 13,
    // `effect`, `position`, `direction`, `colour`
    DENIZEN_EVENT_KIND_EFFECT = 14,
    // `decal`, `position`, `normal`
    DENIZEN_EVENT_KIND_DECAL = 15,
    // `clip`, `event`, `options`
    DENIZEN_EVENT_KIND_ANIMATION = 16,
    // `weapon`, `from`, `to`
    DENIZEN_EVENT_KIND_SHOT = 17,
    // `projectile`, `weapon`, `position`, `velocity`
    DENIZEN_EVENT_KIND_LAUNCHED = 18,
    // `position`, `radius`
    DENIZEN_EVENT_KIND_BLAST = 19,
    // `ability`, `target`, `seconds`
    DENIZEN_EVENT_KIND_CAST_BEGAN = 20,
    // `ability`, `target`, `taken_over`
    DENIZEN_EVENT_KIND_CAST_LANDED = 21,
    // `ability`, `reason`
    DENIZEN_EVENT_KIND_CAST_FAILED = 22,
    // `aura`, `by`, `seconds`
    DENIZEN_EVENT_KIND_AURA_BEGAN = 23,
    // `aura`, `reason`
    DENIZEN_EVENT_KIND_AURA_ENDED = 24,
    // `dormant`
    DENIZEN_EVENT_KIND_DORMANCY = 25,
    // `item`, `class`
    DENIZEN_EVENT_KIND_PICKED_UP = 26,
    // `link`, `from`, `to`
    DENIZEN_EVENT_KIND_LINK_BEGAN = 27,
    // `link`, `crossed`
    DENIZEN_EVENT_KIND_LINK_ENDED = 28,
    // `speed`
    DENIZEN_EVENT_KIND_LANDED = 29,
    // `reason`, `gave_up`
    DENIZEN_EVENT_KIND_STUCK = 30,
    // `door`
    DENIZEN_EVENT_KIND_DOOR_REQUESTED = 31,
    // `door`, `open`
    DENIZEN_EVENT_KIND_DOOR = 32,
    // `class`, `key`, `position`, `yaw`, `present`
    DENIZEN_EVENT_KIND_OBJECT = 33,
    // `scene`, `stage`, `actor`, `reason`
    DENIZEN_EVENT_KIND_SCENE = 34,
    // `clip`
    DENIZEN_EVENT_KIND_STAND_IN = 35,
    // `asleep`, `reason`
    DENIZEN_EVENT_KIND_SLEEP = 36,
    // `class`, `output`, `value`, `activator`
    DENIZEN_EVENT_KIND_OUTPUT = 37,
    // `class`, `input`, `parameter`, `activator`
    DENIZEN_EVENT_KIND_INPUT = 38,
    // `message`, `value`
    DENIZEN_EVENT_KIND_MESSAGE = 39,
    // `error`
    DENIZEN_EVENT_KIND_FAULT = 40,
    // `spot`, `tag`, `action`, `using`
    DENIZEN_EVENT_KIND_SPOT = 41,
    // `event`, `on`
    DENIZEN_EVENT_KIND_GAME_EVENT = 42,
    // `effect`, `ability`, `by`, `position`, `radius`, `seconds`
    DENIZEN_EVENT_KIND_GROUND_EFFECT = 43,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DenizenEventKind DenizenEventKind;
#else
typedef uint32_t DenizenEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which field of a value counts.
enum DenizenValueKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    DENIZEN_VALUE_KIND_NOTHING = 0,
    DENIZEN_VALUE_KIND_FLAG = 1,
    DENIZEN_VALUE_KIND_NUMBER = 2,
    DENIZEN_VALUE_KIND_TEXT = 3,
    DENIZEN_VALUE_KIND_POINT = 4,
    DENIZEN_VALUE_KIND_ID = 5,
    // These two are made by `denizen_list` and `denizen_record`, and read by `denizen_fields`.
    DENIZEN_VALUE_KIND_LIST = 6,
    DENIZEN_VALUE_KIND_RECORD = 7,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DenizenValueKind DenizenValueKind;
#else
typedef uint32_t DenizenValueKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What sort of sound or scent something is.
enum DenizenStimulusKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The sound of gunfire or a blast.
    DENIZEN_STIMULUS_KIND_COMBAT = 0,
    // The sound of a door, or of something dropped.
    DENIZEN_STIMULUS_KIND_WORLD = 1,
    // The sound of a player's feet.
    DENIZEN_STIMULUS_KIND_PLAYER = 2,
    // The sound of something about to do harm.
    DENIZEN_STIMULUS_KIND_DANGER = 3,
    // The scent of a corpse.
    DENIZEN_STIMULUS_KIND_CARCASS = 4,
    // The scent of meat.
    DENIZEN_STIMULUS_KIND_MEAT = 5,
    // The scent of rubbish.
    DENIZEN_STIMULUS_KIND_GARBAGE = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DenizenStimulusKind DenizenStimulusKind;
#else
typedef uint32_t DenizenStimulusKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A part of the body.
enum DenizenHitGroup
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    DENIZEN_HIT_GROUP_GENERIC = 0,
    DENIZEN_HIT_GROUP_HEAD = 1,
    DENIZEN_HIT_GROUP_CHEST = 2,
    DENIZEN_HIT_GROUP_STOMACH = 3,
    DENIZEN_HIT_GROUP_LEFT_ARM = 4,
    DENIZEN_HIT_GROUP_RIGHT_ARM = 5,
    DENIZEN_HIT_GROUP_LEFT_LEG = 6,
    DENIZEN_HIT_GROUP_RIGHT_LEG = 7,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DenizenHitGroup DenizenHitGroup;
#else
typedef uint32_t DenizenHitGroup;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an order asks for.
enum DenizenOrderKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Go to `point`.
    DENIZEN_ORDER_KIND_MOVE_TO = 0,
    // Go to `target`, who may be moving.
    DENIZEN_ORDER_KIND_APPROACH = 1,
    // Go to the side of `target` that is `angle` degrees anticlockwise from the way that they face.
    DENIZEN_ORDER_KIND_FLANK = 2,
    // Stand still for `seconds`.
    DENIZEN_ORDER_KIND_IDLE = 3,
    // Run the kind's `part`, once.
    DENIZEN_ORDER_KIND_PERFORM = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DenizenOrderKind DenizenOrderKind;
#else
typedef uint32_t DenizenOrderKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Something to do to a fixture.
enum DenizenOperation
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Opens a door, even a locked one.
    DENIZEN_OPERATION_OPEN = 0,
    // Shuts a door, once no NPC is in it.
    DENIZEN_OPERATION_CLOSE = 1,
    // Keeps NPCs from opening a door. They know, and plan round it.
    DENIZEN_OPERATION_LOCK = 2,
    DENIZEN_OPERATION_UNLOCK = 3,
    // Stops a door from moving. NPCs find out by trying it.
    DENIZEN_OPERATION_JAM = 4,
    DENIZEN_OPERATION_UNJAM = 5,
    // Makes a door move only when it is told to.
    DENIZEN_OPERATION_MANUAL = 6,
    DENIZEN_OPERATION_AUTOMATIC = 7,
    // Switches a link or a wall on, or starts a platform.
    DENIZEN_OPERATION_ENABLE = 8,
    DENIZEN_OPERATION_DISABLE = 9,
    // Reverses a door, a link or a wall, or sends a lift to its next stop.
    DENIZEN_OPERATION_TOGGLE = 10,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DenizenOperation DenizenOperation;
#else
typedef uint32_t DenizenOperation;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The game's answer to a line of sight.
enum DenizenSight
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The level's own geometry decides.
    DENIZEN_SIGHT_UNANSWERED = 0,
    DENIZEN_SIGHT_CLEAR = 1,
    DENIZEN_SIGHT_BLOCKED = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DenizenSight DenizenSight;
#else
typedef uint32_t DenizenSight;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Geometry that is being gathered for `denizen_project_build`, which checks it.
typedef struct DenizenLevel DenizenLevel;

// What a client knows of a world, from an observer's updates. It needs no project.
typedef struct DenizenMirror DenizenMirror;

// Makes one client's feed.
typedef struct DenizenObserver DenizenObserver;

// A level with its navmeshes, and the kinds that live on it. Any number of threads may make worlds of it at once.
typedef struct DenizenProject DenizenProject;

// A world's state in memory, for any world of the same project.
typedef struct DenizenSnapshot DenizenSnapshot;

// One running world. Each may be on its own thread.
typedef struct DenizenWorld DenizenWorld;

// A point, a size or a velocity. It never grows.
typedef struct DenizenVec3 {
    float x;
    float y;
    float z;
} DenizenVec3;

// A variable, an argument or a detail of an event. It never grows: a later kind uses these same fields.
typedef struct DenizenValue {
    // A `DenizenValueKind`.
    uint32_t kind;
    struct DenizenVec3 point;
    double number;
    // An NPC or an actor. In an event it may also be an order, a fixture, a projectile or a key.
    uint64_t id;
    const char *text;
    bool flag;
} DenizenValue;

// A value with its name. It never grows.
typedef struct DenizenField {
    const char *name;
    struct DenizenValue value;
} DenizenField;

// Luau that returns kinds, spawns, pools or scenes. It never grows.
typedef struct DenizenScript {
    // Messages name it, and the paths of models start from its folder.
    const char *path;
    // Null to read the file at `path`.
    const char *text;
} DenizenScript;

// What a project is built from. It needs a path, a level or both.
typedef struct DenizenProjectDesc {
    size_t size;
    // A project's folder, or a level file.
    const char *path;
    // The game's own geometry. With a `path` too, it stands in for that folder's level.
    struct DenizenLevel *level;
    const struct DenizenScript *scripts;
    size_t script_count;
    // A folder to keep bakes in. By default none is kept.
    const char *cache;
    // The threads that bake it and that its worlds share. By default there is only the caller's.
    uint32_t threads;
    // Ticks per second: the project's own, or 30, by default.
    uint32_t tick_rate;
} DenizenProjectDesc;

// Something that was skipped, guessed or restarted.
typedef struct DenizenProblem {
    const char *message;
    const char *file;
    // Counted from 1, or 0 with none.
    uint32_t line;
    DenizenSeverity severity;
} DenizenProblem;

// One of a list of names. It never grows.
typedef struct DenizenName {
    const char *text;
} DenizenName;

// A world's time.
typedef struct DenizenClock {
    // The ticks that have run.
    uint64_t tick;
    // The seconds that have run.
    double time;
    // How many times it has been restored, loaded or reloaded, by the game or the inspector. No event tells who
    // came or went in such a jump, so when this changes, go through `denizen_world_everyone`.
    uint64_t jumps;
    // Ticks per second.
    uint32_t tick_rate;
} DenizenClock;

// A character that the game runs. It is seen, heard, avoided and hit as NPCs are.
typedef struct DenizenActorDesc {
    size_t size;
    const char *name;
    // By default it is a player. With a faction it is none.
    const char *faction;
    // A number of the game's choosing, which is saved.
    uint64_t key;
    // Of its feet.
    struct DenizenVec3 position;
    float yaw;
    // 100 by default.
    float health;
    // Give both or neither. By default it has the level's usual body.
    float radius;
    float height;
    // 1 by default.
    uint32_t level;
} DenizenActorDesc;

// An NPC or an actor. None is 0, so that stands for nobody.
typedef uint64_t DenizenId;

// An NPC to add.
typedef struct DenizenSpawnDesc {
    size_t size;
    // A kind's name or classname. It is needed.
    const char *kind;
    const char *name;
    // Its kind's by default.
    const char *faction;
    const char *squad;
    // Its own first values for some of its kind's variables.
    const struct DenizenField *vars;
    size_t var_count;
    // A number of the game's choosing, which is saved.
    uint64_t key;
    // Of its feet.
    struct DenizenVec3 position;
    float yaw;
    // Its kind's by default.
    float health;
    // How far from home a mob roams: its kind's by default.
    float wander;
    // Its kind's by default.
    uint32_t level;
    // Its visibility mask: 1 by default. Two whose masks share no bit do not see, hear or hit each other.
    uint32_t phases;
} DenizenSpawnDesc;

// A sound or a scent.
typedef struct DenizenStimulusDesc {
    size_t size;
    // Who made it, and so does not notice it.
    DenizenId source;
    // A `DenizenStimulusKind`.
    uint32_t kind;
    struct DenizenVec3 position;
    // How far off ordinary senses notice it.
    float radius;
    // How long it lasts: 0.3 by default.
    float seconds;
} DenizenStimulusDesc;

// Damage that the game deals.
typedef struct DenizenDamageDesc {
    size_t size;
    DenizenId target;
    DenizenId by;
    // Such as `slash`, `bullet` or `blast`.
    const char *damage_type;
    // Where it draws blood. By default it draws none.
    const struct DenizenVec3 *position;
    // The health that it takes, before the target's own multipliers.
    float amount;
    // A `DenizenHitGroup`.
    uint32_t group;
    // The velocity that it throws an NPC with.
    struct DenizenVec3 push;
    // Leave them zero.
    uint8_t reserved[4];
} DenizenDamageDesc;

// Something for an NPC to do in place of its own brain.
typedef struct DenizenOrderDesc {
    size_t size;
    DenizenId target;
    const char *part;
    // One of the kind's handlers, to call if it is done.
    const char *then;
    // One to call if it ends any other way.
    const char *otherwise;
    // A state to enter if it is done.
    const char *then_enter;
    // A `DenizenOrderKind`.
    uint32_t kind;
    struct DenizenVec3 point;
    float seconds;
    float angle;
    // Going to someone ends between these distances: within 5 yards by default.
    float least_range;
    float most_range;
    // The kind's by default.
    float speed;
    // It gives up after this many seconds: never by default.
    float timeout;
    // It keeps control once it is done, until the NPC is released or given another order.
    bool stays;
    // It has a scene's rank, so that ordinary orders do not displace it.
    bool is_scene;
    // Leave them zero.
    uint8_t reserved[6];
} DenizenOrderDesc;

// A row of a threat table.
typedef struct DenizenThreat {
    DenizenId about;
    float amount;
} DenizenThreat;

// Something solid that the game adds and moves.
typedef struct DenizenObstacleDesc {
    size_t size;
    // Of the middle of its base.
    struct DenizenVec3 position;
    float yaw;
    // A block's width, height and depth. A cylinder has only the height.
    struct DenizenVec3 extent;
    // With one, it is an upright cylinder.
    float radius;
    // It lets sight through, as a fence does.
    bool is_see_through;
    // Leave them zero.
    uint8_t reserved[7];
} DenizenObstacleDesc;

// How a fixture stands.
typedef struct DenizenFixture {
    // Unlike someone's, it may be 0.
    uint64_t id;
    const char *name;
    DenizenFixtureKind kind;
    // Turned by `yaw` about the origin and then moved by this, its geometry as it was given is where it is now.
    struct DenizenVec3 offset;
    float yaw;
    // A door's, from 0, shut, to 1.
    float openness;
    bool is_locked;
    // A platform runs, a wall is solid or a link can be used.
    bool is_enabled;
} DenizenFixture;

// A way to ask for. Its limits are in metres, and are the kind's by default.
typedef struct DenizenPathDesc {
    size_t size;
    // Whose body and options to use. By default it is the level's usual body, which only walks.
    const char *kind;
    struct DenizenVec3 from;
    struct DenizenVec3 to;
    float max_climb;
    float max_drop;
    float max_jump;
    float max_distance;
    // It goes as near as it can to a goal that is out of reach.
    bool allows_partial;
    // It searches longer for a shorter path.
    bool is_shortest;
    // Leave them zero.
    uint8_t reserved[6];
} DenizenPathDesc;

// A corner of a path.
typedef struct DenizenPathPoint {
    struct DenizenVec3 position;
    // What leads from here to the next point.
    DenizenLink link;
} DenizenPathPoint;

// A way from one point to another.
typedef struct DenizenPath {
    const struct DenizenPathPoint *points;
    size_t point_count;
    // Why it does not get there.
    const char *reason;
    DenizenPathStatus status;
    float length;
} DenizenPath;

// An NPC or an actor, as of the last tick.
typedef struct DenizenSomeone {
    DenizenId id;
    uint64_t key;
    // An NPC's enemy.
    DenizenId enemy;
    const char *name;
    // It is empty for an actor.
    const char *kind;
    const char *faction;
    // That of an NPC's outermost machine.
    const char *state;
    // Who is in control of an NPC: `own`, `order`, `scene`, `held` or `dead`.
    const char *layer;
    // Why an NPC last changed what it was doing.
    const char *reason;
    // Of its feet.
    struct DenizenVec3 position;
    // For a host-driven body, the velocity that it wants.
    struct DenizenVec3 velocity;
    float yaw;
    float health;
    float full_health;
    float radius;
    float height;
    uint32_t level;
    bool is_alive;
    bool is_player;
    bool is_dormant;
} DenizenSomeone;

// A clip to show. With none, its name is empty and its weight is 0. It never grows.
typedef struct DenizenClip {
    const char *name;
    // How far through it is, from 0 to 1.
    float phase;
    // How much of it shows, from 0 to 1.
    float weight;
    // Room for later fields. They are zero.
    uint8_t reserved[16];
} DenizenClip;

// How to draw an NPC in this frame.
typedef struct DenizenPose {
    DenizenId id;
    uint64_t key;
    // What its whole body plays.
    struct DenizenClip clip;
    // The clip that is giving way to that.
    struct DenizenClip fading;
    // What its upper body plays over those.
    struct DenizenClip upper;
    // Each body group's choice.
    const uint8_t *body_groups;
    size_t body_group_count;
    // Of its feet.
    struct DenizenVec3 position;
    float yaw;
    float scale;
    struct DenizenVec3 velocity;
    // The same, as forwards, up and right, for blending a strafe.
    struct DenizenVec3 local_velocity;
    // The point that it aims at, if it `is_aiming`.
    struct DenizenVec3 aim;
    // What it is crossing.
    DenizenLink link;
    bool is_aiming;
} DenizenPose;

// Something in flight.
typedef struct DenizenProjectile {
    // No other in its world has it.
    uint64_t number;
    const char *weapon;
    struct DenizenVec3 position;
    struct DenizenVec3 velocity;
} DenizenProjectile;

// Something that happened.
typedef struct DenizenEvent {
    uint64_t tick;
    // The NPC or actor that it is about.
    DenizenId id;
    // The name of the NPC, actor or entity that it is about.
    const char *name;
    // Read them with `denizen_field`.
    const struct DenizenField *details;
    size_t detail_count;
    DenizenEventKind kind;
} DenizenEvent;

// One run of one of the game's tasks. It never grows.
typedef struct DenizenTaskId {
    DenizenId npc;
    uint32_t serial;
} DenizenTaskId;

// The start or the stop of a task that a kind declares in `host_tasks`. Each start gets exactly one stop.
typedef struct DenizenRequest {
    struct DenizenTaskId id;
    const char *task;
    // Read them with `denizen_field`.
    const struct DenizenField *arguments;
    size_t argument_count;
    // For a stop: `done`, `failed`, `interrupted`, `preempted`, `died`, `removed` or `restored`.
    const char *stop_reason;
    bool is_start;
    // It was already under way in the snapshot or save that the world has gone back to.
    bool is_resumed;
} DenizenRequest;

// A line from one's eyes to another's.
typedef struct DenizenSightLine {
    DenizenId observer;
    DenizenId target;
    struct DenizenVec3 from;
    struct DenizenVec3 to;
    // The game may set it to a `DenizenSight`.
    uint32_t answer;
} DenizenSightLine;

// A blow that is about to land. The game may change its amount, group and push.
typedef struct DenizenBlow {
    DenizenId target;
    DenizenId by;
    const char *damage_type;
    float amount;
    // A `DenizenHitGroup`.
    uint32_t group;
    struct DenizenVec3 push;
} DenizenBlow;

// Callbacks, which run in batches on the thread that steps. Either may be null. They must return, and not throw
// or jump out. The world is busy meanwhile, and must not be freed.
typedef struct DenizenRules {
    size_t size;
    void *context;
    void (*see)(void *context, struct DenizenSightLine *lines, size_t count);
    // With `see`, the sizeof `DenizenSightLine`.
    size_t line_size;
    void (*damage)(void *context, struct DenizenBlow *blows, size_t count);
    // With `damage`, the sizeof `DenizenBlow`.
    size_t blow_size;
} DenizenRules;

// What an observer sends.
typedef struct DenizenObserverDesc {
    size_t size;
    // It sees only those whose visibility masks share a bit with this: all by default.
    uint32_t phases;
    // It also sends the events that only explain, such as states, orders and faults.
    bool sends_reasons;
    // Leave them zero.
    uint8_t reserved[3];
} DenizenObserverDesc;

// An NPC or an actor in a mirror.
typedef struct DenizenFigure {
    DenizenId id;
    uint64_t key;
    const char *name;
    // It is empty for an actor.
    const char *kind;
    const char *faction;
    const char *state;
    struct DenizenClip clip;
    struct DenizenClip upper;
    const uint8_t *body_groups;
    size_t body_group_count;
    // Of its feet, to the centimetre.
    struct DenizenVec3 position;
    float yaw;
    float scale;
    float health;
    float full_health;
} DenizenFigure;

// A solid fixture in a mirror.
typedef struct DenizenSolid {
    uint64_t fixture;
    const char *name;
    // The corners of the box round it, as it stands now.
    struct DenizenVec3 least;
    struct DenizenVec3 most;
} DenizenSolid;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's release, in the same form. If that is at least `DENIZEN_VERSION_NUMBER`, it has all that is here.
uint32_t denizen_version_number(void);

// The library's release as text, such as `0.1.0`.
const char *denizen_version(void);

// Why this thread's last failed call failed. It is never null, and lasts until the thread's next failure.
const char *denizen_last_error(void);

// The value of this name among an event's details, a request's arguments or an NPC's variables. With none, its
// kind is `DENIZEN_VALUE_KIND_NOTHING`, its text is empty and all else is zero.
struct DenizenValue denizen_field(const struct DenizenField *fields, size_t count, const char *name);

// A list of the values of some fields, whose names are not read. It points to them, and copies nothing.
struct DenizenValue denizen_list(const struct DenizenField *fields, size_t count);

// A record of some fields. It points to them, and copies nothing.
struct DenizenValue denizen_record(const struct DenizenField *fields, size_t count);

// The fields of a list or a record, and their number. Any other value has none.
const struct DenizenField *denizen_fields(struct DenizenValue value, size_t *count);

// Starts an empty level.
DenizenStatus denizen_level_new(struct DenizenLevel **level);

// Frees a level. The projects that were built on it do not need it.
void denizen_level_free(struct DenizenLevel *level);

// Adds solid triangles, each of three indices, wound anticlockwise as seen from outside.
DenizenStatus denizen_level_add_mesh(struct DenizenLevel *level,
                                     const struct DenizenVec3 *vertices,
                                     size_t vertex_count,
                                     const uint32_t *indices,
                                     size_t triangle_count);

// Gives it the game's own navmesh: where a body's centre may go. That serves every kind, and nothing is baked.
DenizenStatus denizen_level_set_navmesh(struct DenizenLevel *level,
                                        const struct DenizenVec3 *vertices,
                                        size_t vertex_count,
                                        const uint32_t *indices,
                                        size_t triangle_count);

// Adds a solid block between two opposite corners.
DenizenStatus denizen_level_add_block(struct DenizenLevel *level,
                                      struct DenizenVec3 corner,
                                      struct DenizenVec3 opposite);

// Adds a door that is between two opposite corners when shut, and is moved by `slide` when open.
DenizenStatus denizen_level_add_door(struct DenizenLevel *level,
                                     const char *name,
                                     struct DenizenVec3 corner,
                                     struct DenizenVec3 opposite,
                                     struct DenizenVec3 slide);

// Sets the size of players, and of kinds that give none: 0.4 by 1.8 by default.
DenizenStatus denizen_level_set_usual_body(struct DenizenLevel *level, float radius, float height);

// Loads and bakes a project's folder, or a level file on its own.
DenizenStatus denizen_project_load(const char *path, struct DenizenProject **project);

// Checks and compiles the kinds, and bakes a navmesh for each size of walker.
DenizenStatus denizen_project_build(const struct DenizenProjectDesc *desc, struct DenizenProject **project);

// Frees a project. Its worlds do not need it.
void denizen_project_free(struct DenizenProject *project);

// Lends what was skipped, guessed or stood in for while it was loaded.
DenizenStatus denizen_project_problems(struct DenizenProject *project,
                                       size_t item_size,
                                       const struct DenizenProblem **problems,
                                       size_t *count);

// Lends the names of the kinds that can be spawned, stock ones included.
DenizenStatus denizen_project_kinds(struct DenizenProject *project, const struct DenizenName **names, size_t *count);

// Makes a world, with the level's NPCs in it and no actors.
DenizenStatus denizen_world_new(struct DenizenProject *project, uint64_t seed, struct DenizenWorld **world);

// Frees a world, and stops its inspector.
void denizen_world_free(struct DenizenWorld *world);

// Runs one tick, even if the inspector has paused.
DenizenStatus denizen_world_step(struct DenizenWorld *world);

// Runs the ticks that are due after a frame of this length, up to a second's worth. `ticks` may be null.
DenizenStatus denizen_world_advance(struct DenizenWorld *world, float seconds, uint32_t *ticks);

// Reads its time.
DenizenStatus denizen_world_clock(struct DenizenWorld *world, size_t clock_size, struct DenizenClock *clock);

// Hashes its whole changing state. Worlds of one project that agree on that after a step will run on alike.
DenizenStatus denizen_world_state_hash(struct DenizenWorld *world, uint64_t *hash);

// Goes on with another build of its project. What matches by name continues, and the rest restarts.
DenizenStatus denizen_world_reload(struct DenizenWorld *world, struct DenizenProject *project);

// Lends what its last load or reload had to drop or restart.
DenizenStatus denizen_world_problems(struct DenizenWorld *world,
                                     size_t item_size,
                                     const struct DenizenProblem **problems,
                                     size_t *count);

// Adds an actor. It stays where it is put until it is moved. `id` may be null.
DenizenStatus denizen_world_add_actor(struct DenizenWorld *world, const struct DenizenActorDesc *desc, DenizenId *id);

// Adds a player named `player` at the level's player start, which it must have. `id` may be null.
DenizenStatus denizen_world_add_player(struct DenizenWorld *world, DenizenId *id);

// Adds an NPC. One that is put above the floor falls to it. `id` may be null.
DenizenStatus denizen_world_spawn(struct DenizenWorld *world, const struct DenizenSpawnDesc *desc, DenizenId *id);

// Adds a point that spawns an NPC now, and again within this range of seconds after each dies or leaves.
// `point` may be null.
DenizenStatus denizen_world_add_spawn_point(struct DenizenWorld *world,
                                            const struct DenizenSpawnDesc *desc,
                                            float least_seconds,
                                            float most_seconds,
                                            uint64_t *point);

// Switches a spawn point on or off.
DenizenStatus denizen_world_set_point_active(struct DenizenWorld *world, uint64_t point, bool is_active);

// Switches one of the project's pools. On, it fills at once. Off, its timers are cancelled and its NPCs live on.
DenizenStatus denizen_world_set_pool_active(struct DenizenWorld *world, const char *name, bool is_active);

// Takes an NPC or an actor out of the world.
DenizenStatus denizen_world_remove(struct DenizenWorld *world, DenizenId id);

// Says where an actor's feet are, and which way it faces.
DenizenStatus denizen_world_move_actor(struct DenizenWorld *world, DenizenId id, struct DenizenVec3 to, float yaw);

// Says where an NPC of a `host_driven` kind got to, once the game has moved it by its velocity.
DenizenStatus denizen_world_report_body(struct DenizenWorld *world, DenizenId id, struct DenizenVec3 at);

// Puts an NPC or an actor somewhere else at once. An NPC keeps its goal.
DenizenStatus denizen_world_teleport(struct DenizenWorld *world, DenizenId id, struct DenizenVec3 to);

// Makes a sound or a scent for NPCs to notice.
DenizenStatus denizen_world_emit(struct DenizenWorld *world, const struct DenizenStimulusDesc *desc);

// Hurts an NPC or an actor at once. It does not go through the game's own rules.
DenizenStatus denizen_world_damage(struct DenizenWorld *world, const struct DenizenDamageDesc *desc);

// Gives someone living health, up to their full health. The healer, if any, gains threat by it.
DenizenStatus denizen_world_heal(struct DenizenWorld *world, DenizenId target, float amount, DenizenId by);

// Sets the health of someone living. At 0 they die.
DenizenStatus denizen_world_set_health(struct DenizenWorld *world, DenizenId id, float health);

// Brings someone back to life with full health.
DenizenStatus denizen_world_resurrect(struct DenizenWorld *world, DenizenId id);

// Sends an input, in the next step, to every entity that `target` then matches. `parameter` may be null, and
// `activator` 0.
DenizenStatus denizen_world_fire(struct DenizenWorld *world,
                                 const char *target,
                                 const char *input,
                                 const char *parameter,
                                 DenizenId activator);

// Gives an NPC an order, which displaces its brain and any earlier order. Exactly one
// `DENIZEN_EVENT_KIND_ORDER_ENDED` with this `order` follows. `order` may be null.
DenizenStatus denizen_world_order(struct DenizenWorld *world,
                                  DenizenId id,
                                  const struct DenizenOrderDesc *desc,
                                  uint64_t *order);

// Holds an NPC, as a net does. It does nothing until it is released.
DenizenStatus denizen_world_hold(struct DenizenWorld *world, DenizenId id);

// Gives an NPC back to its own brain, from an order, a scene or a hold.
DenizenStatus denizen_world_release(struct DenizenWorld *world, DenizenId id);

// Changes the state of an NPC's outermost machine, which cancels an order.
DenizenStatus denizen_world_set_state(struct DenizenWorld *world, DenizenId id, const char *state);

// Lends an NPC's threat table, in order of entry.
DenizenStatus denizen_world_threats(struct DenizenWorld *world,
                                    DenizenId id,
                                    size_t item_size,
                                    const struct DenizenThreat **threats,
                                    size_t *count);

// Adds to someone's threat on an NPC, or takes from it down to 0. Friends, the dead and the evading take none.
DenizenStatus denizen_world_add_threat(struct DenizenWorld *world, DenizenId id, DenizenId about, float amount);

// Empties an NPC's threat table.
DenizenStatus denizen_world_clear_threat(struct DenizenWorld *world, DenizenId id);

// Raises someone to an NPC's highest threat and makes them its target, whom it must keep for `seconds`.
DenizenStatus denizen_world_taunt(struct DenizenWorld *world, DenizenId id, DenizenId by, float seconds);

// Reads one of the variables that an NPC's kind declares. Its text is lent.
DenizenStatus denizen_world_var(struct DenizenWorld *world, DenizenId id, const char *name, struct DenizenValue *value);

// Lends all of an NPC's variables.
DenizenStatus denizen_world_vars(struct DenizenWorld *world,
                                 DenizenId id,
                                 const struct DenizenField **vars,
                                 size_t *count);

// Changes one of an NPC's variables.
DenizenStatus denizen_world_set_var(struct DenizenWorld *world,
                                    DenizenId id,
                                    const char *name,
                                    const struct DenizenValue *value);

// Says whether a named condition or signal held at the start of an NPC's last think.
DenizenStatus denizen_world_condition(struct DenizenWorld *world, DenizenId id, const char *name, bool *holds);

// Lends the names of all the conditions and signals that held then.
DenizenStatus denizen_world_conditions(struct DenizenWorld *world,
                                       DenizenId id,
                                       const struct DenizenName **names,
                                       size_t *count);

// Sets a condition that an NPC's kind declares as a signal, and has it think in the next step.
DenizenStatus denizen_world_signal(struct DenizenWorld *world, DenizenId id, const char *name);

// Adds an obstacle. It blocks sight at once, and paths from the next step. `fixture` may be null.
DenizenStatus denizen_world_add_obstacle(struct DenizenWorld *world,
                                         const struct DenizenObstacleDesc *desc,
                                         uint64_t *fixture);

// Moves an obstacle. NPCs in its way are pushed out.
DenizenStatus denizen_world_move_obstacle(struct DenizenWorld *world,
                                          uint64_t fixture,
                                          struct DenizenVec3 to,
                                          float yaw);

// Removes an obstacle or a door, even one of the level's.
DenizenStatus denizen_world_remove_fixture(struct DenizenWorld *world, uint64_t fixture);

// Does a `DenizenOperation` to a door, a platform, a wall or a link. Paths heed it from the next step.
DenizenStatus denizen_world_operate(struct DenizenWorld *world, uint64_t fixture, uint32_t operation);

// Lends every fixture.
DenizenStatus denizen_world_fixtures(struct DenizenWorld *world,
                                     size_t item_size,
                                     const struct DenizenFixture **fixtures,
                                     size_t *count);

// Finds a path, whose points and reason are lent. That there is none is no failure: see its status.
DenizenStatus denizen_world_path(struct DenizenWorld *world,
                                 const struct DenizenPathDesc *desc,
                                 size_t path_size,
                                 size_t point_size,
                                 struct DenizenPath *path);

// Finds the nearest point at which a kind can stand, however far off. With a null `kind` that is the usual body.
DenizenStatus denizen_world_nearest_point(struct DenizenWorld *world,
                                          const char *kind,
                                          struct DenizenVec3 point,
                                          bool *is_found,
                                          struct DenizenVec3 *nearest);

// Says whether nothing that blocks sight stands between two points.
DenizenStatus denizen_world_has_clear_line(struct DenizenWorld *world,
                                           struct DenizenVec3 from,
                                           struct DenizenVec3 to,
                                           bool *is_clear);

// Finds the first NPC or actor with this name, or gives 0.
DenizenStatus denizen_world_find(struct DenizenWorld *world, const char *name, DenizenId *id);

// Finds the first NPC or actor with this key, or gives 0.
DenizenStatus denizen_world_find_key(struct DenizenWorld *world, uint64_t key, DenizenId *id);

// Reads an NPC or an actor. Its text is lent.
DenizenStatus denizen_world_someone(struct DenizenWorld *world,
                                    DenizenId id,
                                    size_t someone_size,
                                    struct DenizenSomeone *someone);

// Lends every NPC and actor, living or dead.
DenizenStatus denizen_world_everyone(struct DenizenWorld *world,
                                     size_t item_size,
                                     const struct DenizenSomeone **everyone,
                                     size_t *count);

// Lends the pose of every NPC that is not dormant. With `denizen_world_advance` they move smoothly, and lag by at
// most one tick.
DenizenStatus denizen_world_poses(struct DenizenWorld *world,
                                  size_t item_size,
                                  const struct DenizenPose **poses,
                                  size_t *count);

// Lends every projectile, oldest first.
DenizenStatus denizen_world_projectiles(struct DenizenWorld *world,
                                        size_t item_size,
                                        const struct DenizenProjectile **projectiles,
                                        size_t *count);

// Lends what happened in the last step or advance, and through the inputs before it, in order.
DenizenStatus denizen_world_events(struct DenizenWorld *world,
                                   size_t item_size,
                                   const struct DenizenEvent **events,
                                   size_t *count);

// Lends the starts and stops of the last step or advance, in order.
DenizenStatus denizen_world_requests(struct DenizenWorld *world,
                                     size_t item_size,
                                     const struct DenizenRequest **requests,
                                     size_t *count);

// Ends a task: as done if `failure` is null, or else as failed for that reason. One that has stopped is stale.
DenizenStatus denizen_world_answer(struct DenizenWorld *world, struct DenizenTaskId task, const char *failure);

// Has later steps ask the game's own rules, which are copied. With null they ask none.
DenizenStatus denizen_world_set_rules(struct DenizenWorld *world, const struct DenizenRules *rules);

// Takes a snapshot.
DenizenStatus denizen_snapshot_new(struct DenizenWorld *world, struct DenizenSnapshot **snapshot);

// Frees a snapshot.
void denizen_snapshot_free(struct DenizenSnapshot *snapshot);

// Overwrites a snapshot, reusing its memory. A ring of them makes rollback cheap.
DenizenStatus denizen_world_snapshot_into(struct DenizenWorld *world, struct DenizenSnapshot *snapshot);

// Goes back, or forward, to a snapshot. The next step's requests stop the game's tasks, and resume the snapshot's.
DenizenStatus denizen_world_restore(struct DenizenWorld *world, struct DenizenSnapshot *snapshot);

// Lends a save. Every later release loads it, even after kinds, spawns or the level have been edited.
DenizenStatus denizen_world_save(struct DenizenWorld *world, const void **bytes, size_t *length);

// Replaces all that is in the world with a save. Ids are as they were when that was made.
// `denizen_world_problems` says what no longer matched the project.
DenizenStatus denizen_world_load(struct DenizenWorld *world, const void *bytes, size_t length);

// Takes a living NPC out of the world, and lends it as bytes for `denizen_world_put_npc`.
DenizenStatus denizen_world_take_npc(struct DenizenWorld *world, DenizenId id, const void **bytes, size_t *length);

// Brings in an NPC that was taken from any world. `denizen_world_problems` says what this project had no place for.
// `id` may be null.
DenizenStatus denizen_world_put_npc(struct DenizenWorld *world,
                                    const void *bytes,
                                    size_t length,
                                    struct DenizenVec3 at,
                                    float yaw,
                                    DenizenId *id);

// Makes an observer, which sees the whole world until it is given a view. `desc` may be null.
DenizenStatus denizen_observer_new(const struct DenizenObserverDesc *desc, struct DenizenObserver **observer);

// Frees an observer.
void denizen_observer_free(struct DenizenObserver *observer);

// From now on it sees only what is within `radius` of a point, on the ground plane.
DenizenStatus denizen_observer_set_view(struct DenizenObserver *observer, struct DenizenVec3 centre, float radius);

// Makes the next update hold everything, for a client that has lost one, or after a load or a reload.
DenizenStatus denizen_observer_restart(struct DenizenObserver *observer);

// Keeps the last step's events for the next update. Call it after each step that is not followed by one.
DenizenStatus denizen_observer_follow(struct DenizenObserver *observer, struct DenizenWorld *world);

// Lends the bytes to send after a step: its events, those that were kept, and what has changed.
DenizenStatus denizen_observer_update(struct DenizenObserver *observer,
                                      struct DenizenWorld *world,
                                      const void **bytes,
                                      size_t *length);

// Makes a mirror that has seen nothing.
DenizenStatus denizen_mirror_new(struct DenizenMirror **mirror);

// Frees a mirror.
void denizen_mirror_free(struct DenizenMirror *mirror);

// Takes in an update. One that is damaged or out of order changes nothing: restart its observer then.
DenizenStatus denizen_mirror_apply(struct DenizenMirror *mirror, const void *bytes, size_t length);

// Reads the ticks that the world had run at the last update.
DenizenStatus denizen_mirror_tick(struct DenizenMirror *mirror, uint64_t *tick);

// Lends everyone in view, in order of id.
DenizenStatus denizen_mirror_figures(struct DenizenMirror *mirror,
                                     size_t item_size,
                                     const struct DenizenFigure **figures,
                                     size_t *count);

// Lends the projectiles in view.
DenizenStatus denizen_mirror_projectiles(struct DenizenMirror *mirror,
                                         size_t item_size,
                                         const struct DenizenProjectile **projectiles,
                                         size_t *count);

// Lends the doors, platforms, walls and obstacles in view.
DenizenStatus denizen_mirror_solids(struct DenizenMirror *mirror,
                                    size_t item_size,
                                    const struct DenizenSolid **solids,
                                    size_t *count);

// Lends what happened in view, between the last update and the one before.
DenizenStatus denizen_mirror_events(struct DenizenMirror *mirror,
                                    size_t item_size,
                                    const struct DenizenEvent **events,
                                    size_t *count);

// Serves the inspector on loopback, at a port or with 0 at a free one, and lends its address. `url` may be null.
//
// The page is answered in each step and advance, and can pause and hurry `denizen_world_advance`. A library built
// without the `inspector` feature gives `DENIZEN_STATUS_UNSUPPORTED`.
DenizenStatus denizen_world_attach_inspector(struct DenizenWorld *world, uint16_t port, const char **url);

// Stops serving the inspector.
DenizenStatus denizen_world_detach_inspector(struct DenizenWorld *world);

// Adds a door. That is a record of `corner` and `opposite`; `by`, or `hinge` and `degrees`; and any of `seconds`,
// `stays_open` and `locked`.
DenizenStatus denizen_world_add_door(struct DenizenWorld *world,
                                     const char *name,
                                     const struct DenizenValue *door,
                                     uint64_t *answer);

// Puts down something for NPCs to pick up.
DenizenStatus denizen_world_add_item(struct DenizenWorld *world,
                                     const char *item_class,
                                     struct DenizenVec3 at,
                                     uint64_t *answer);

// Adds a solid that is cheap to move as an obstacle in every frame, and carries whoever stands on it. `hulls` is a
// list of lists of points, which are relative to `at`.
DenizenStatus denizen_world_add_prop(struct DenizenWorld *world,
                                     const char *name,
                                     const struct DenizenValue *hulls,
                                     struct DenizenVec3 at,
                                     float yaw,
                                     uint64_t *answer);

// Adds lists of spawn entries and pools, and gives a list of the points. An entry is a record of `kind`, `at`,
// `yaw`, `respawn`, `respawn_max` and the other keys of a script's `spawn`. A pool has `name` and those of a `pool`.
DenizenStatus denizen_world_add_spawns(struct DenizenWorld *world,
                                       const struct DenizenValue *entries,
                                       const struct DenizenValue *pools,
                                       struct DenizenValue *answer);

// Adds a spot. That is a record of `tag`, `at`, and any of `tags`, `name`, `yaw`, `slots`, `ring`, `entry`, `action`,
// `exit`, `seconds`, `seconds_max`, `rest`, `owner` and `enabled`.
DenizenStatus denizen_world_add_spot(struct DenizenWorld *world, const struct DenizenValue *spot, uint64_t *answer);

// Gives someone an aura. That is a record of `name` and any of `seconds`, `damage` and `heal` for each second,
// `stun`, `immunity`, `breaks_on_damage`, and `plus` and `times`, which are records of stats.
DenizenStatus denizen_world_apply_aura(struct DenizenWorld *world,
                                       DenizenId id,
                                       const struct DenizenValue *aura,
                                       DenizenId by);

// A list of the names of someone's auras, oldest first.
DenizenStatus denizen_world_auras(struct DenizenWorld *world, DenizenId id, struct DenizenValue *answer);

// Wakes an NPC that is asleep, which fires its `OnWake`.
DenizenStatus denizen_world_awaken(struct DenizenWorld *world, DenizenId id);

// Has an NPC say its best line for a concept, as `me:bark` does.
DenizenStatus denizen_world_bark(struct DenizenWorld *world,
                                 DenizenId id,
                                 const char *concept,
                                 const struct DenizenValue *facts,
                                 DenizenId listener);

// Hurts everyone in the open within a radius at once, less with distance.
DenizenStatus denizen_world_blast(struct DenizenWorld *world,
                                  struct DenizenVec3 centre,
                                  float radius,
                                  float damage,
                                  DenizenId by);

// Has an NPC begin to cast an ability, and says whether it could.
DenizenStatus denizen_world_cast(struct DenizenWorld *world,
                                 DenizenId id,
                                 const char *ability,
                                 DenizenId target,
                                 bool *answer);

// Removes the NPCs, corpses and objects within a radius, and gives how many. Their points stay off, or respawn.
DenizenStatus denizen_world_clear_region(struct DenizenWorld *world,
                                         struct DenizenVec3 centre,
                                         float radius,
                                         bool stay_off,
                                         uint32_t *answer);

// How many midnights have passed.
DenizenStatus denizen_world_day(struct DenizenWorld *world, uint32_t *answer);

// A record of someone's `level`, `phases`, `stunned`, `crouched`, `activity` and `aim`. An NPC's also has `leader`,
// `master`, `casting`, `home`, `default_state`, `group` and `spot`.
DenizenStatus denizen_world_details(struct DenizenWorld *world, DenizenId id, struct DenizenValue *answer);

// Gives the rows for a database: records of `point`, `pool`, `due` by the host's clock, and `present`.
DenizenStatus denizen_world_export_respawns(struct DenizenWorld *world, double now, struct DenizenValue *answer);

// Fires an output of the level's first entity of a name.
DenizenStatus denizen_world_fire_output(struct DenizenWorld *world, const char *entity, const char *output);

// Fires an output, with a value for the connections that have no parameter, and an activator.
DenizenStatus denizen_world_fire_output_with(struct DenizenWorld *world,
                                             const char *entity,
                                             const char *output,
                                             const char *value,
                                             DenizenId activator);

// A list of the names of the level's global states that are on.
DenizenStatus denizen_world_globals(struct DenizenWorld *world, struct DenizenValue *answer);

// Says that one of the host's own abilities has landed on an NPC, which calls its `hit_by_` handlers.
DenizenStatus denizen_world_hit_with(struct DenizenWorld *world, DenizenId target, const char *ability, DenizenId by);

// The time of day, from 0 up to 24.
DenizenStatus denizen_world_hour(struct DenizenWorld *world, float *answer);

// Has each row's point due at its time, by the host's clock. Gives a list of why any rows were skipped.
DenizenStatus denizen_world_import_respawns(struct DenizenWorld *world,
                                            const struct DenizenValue *rows,
                                            double now,
                                            struct DenizenValue *answer);

// Someone uses an NPC, as with a use key. That sets its `used` condition, and makes a talker follow them or stop.
// They keep two followers at most, and a talker who has turned against them refuses.
// A kind with a part called `attend`, such as `vendor`, runs that in between.
DenizenStatus denizen_world_interact(struct DenizenWorld *world, DenizenId id, DenizenId by);

// Cuts short an NPC's cast, and says whether there was one.
DenizenStatus denizen_world_interrupt(struct DenizenWorld *world, DenizenId id, bool *answer);

// Whether a game event is on.
DenizenStatus denizen_world_is_game_event_on(struct DenizenWorld *world, const char *name, bool *answer);

// A list of the items on the ground: records of `id`, `class` and `at`.
DenizenStatus denizen_world_items(struct DenizenWorld *world, struct DenizenValue *answer);

// Throws an NPC with a velocity in metres per second. It flies until it lands, on a ledge or off it.
DenizenStatus denizen_world_knock(struct DenizenWorld *world, DenizenId id, struct DenizenVec3 velocity);

// Sends one of a kind's projectiles or grenades from one point towards another, as for a player.
DenizenStatus denizen_world_launch(struct DenizenWorld *world,
                                   const char *kind,
                                   const char *weapon,
                                   struct DenizenVec3 from,
                                   struct DenizenVec3 at,
                                   DenizenId by);

// Starts its metrics from nothing, or stops them.
DenizenStatus denizen_world_measure(struct DenizenWorld *world, bool is_on);

// Gives a record of `ticks`, `slowest_tick`, `awake`, `paths_waiting` and `longest_path_wait`; `phases`, a record
// of seconds; and `kinds`, each a record of `script_calls`, `script_seconds`, `faults`, `evades` and `stuck`.
DenizenStatus denizen_world_metrics(struct DenizenWorld *world, struct DenizenValue *answer);

// Sends an NPC a message at once, as `me:notify` does.
DenizenStatus denizen_world_notify(struct DenizenWorld *world,
                                   DenizenId id,
                                   const char *message,
                                   const struct DenizenValue *arguments);

// Takes an aura off someone, if they bear it.
DenizenStatus denizen_world_remove_aura(struct DenizenWorld *world, DenizenId id, const char *name);

// Takes an item away, and says whether it was still there.
DenizenStatus denizen_world_remove_item(struct DenizenWorld *world, uint64_t item, bool *answer);

// Removes a spot that was added, or switches off one of the project's. Its users leave.
DenizenStatus denizen_world_remove_spot(struct DenizenWorld *world, uint64_t spot);

// Switches on the points within a radius, spawns now at each that is pending, and gives how many that is.
DenizenStatus denizen_world_respawn_region(struct DenizenWorld *world,
                                           struct DenizenVec3 centre,
                                           float radius,
                                           uint32_t *answer);

// Has an NPC say a line, and says whether it did. It does not if someone near it has just spoken.
DenizenStatus denizen_world_say(struct DenizenWorld *world,
                                DenizenId id,
                                const char *line,
                                float seconds,
                                bool *answer);

// Says what someone is doing, such as `sneaking`, for NPCs to ask. With an empty name it is nothing.
DenizenStatus denizen_world_set_activity(struct DenizenWorld *world, DenizenId id, const char *activity);

// Says what point an actor aims at, or with none that it aims at nothing.
DenizenStatus denizen_world_set_aim(struct DenizenWorld *world, DenizenId id, const struct DenizenVec3 *at);

// Says whether someone can be attacked. If not, nobody picks them for a target, and nothing hurts them.
DenizenStatus denizen_world_set_attackable(struct DenizenWorld *world, DenizenId id, bool is_attackable);

// Says whether an actor crouches, which halves its height for sight and for shots.
DenizenStatus denizen_world_set_crouched(struct DenizenWorld *world, DenizenId id, bool is_crouched);

// Sets how many seconds a day takes, from 1. With infinity the clock stands still.
DenizenStatus denizen_world_set_day_length(struct DenizenWorld *world, float seconds);

// Sets the state that an NPC goes back to. If it is in its old default state, it changes now.
DenizenStatus denizen_world_set_default_state(struct DenizenWorld *world, DenizenId id, const char *state);

// Changes the damage of weapons from now on, and the health of NPCs that are spawned later.
DenizenStatus denizen_world_set_difficulty(struct DenizenWorld *world, const char *difficulty);

// Puts someone in another faction.
DenizenStatus denizen_world_set_faction(struct DenizenWorld *world, DenizenId id, const char *faction);

// Sets what one NPC thinks of a whole faction.
DenizenStatus denizen_world_set_faction_feeling(struct DenizenWorld *world,
                                                DenizenId id,
                                                const char *faction,
                                                const char *feeling);

// Sets what one NPC thinks of someone, whatever their factions are.
DenizenStatus denizen_world_set_feeling(struct DenizenWorld *world, DenizenId id, DenizenId about, const char *feeling);

// Gives an NPC a place in a formation, or with nothing takes that away. That is a record of `leader`, `distance`,
// `angle` in degrees, and any of `follows`, `assists` and `evades_together`.
DenizenStatus denizen_world_set_formation(struct DenizenWorld *world,
                                          DenizenId id,
                                          const struct DenizenValue *formation);

// Sets someone's full health. The living keep the share of it that they had.
DenizenStatus denizen_world_set_full_health(struct DenizenWorld *world, DenizenId id, float health);

// Begins or ends a game event. For one with hours, that holds until the clock next switches it.
DenizenStatus denizen_world_set_game_event(struct DenizenWorld *world, const char *name, bool is_on);

// Turns one of the level's global states on or off, as an `env_global` in an earlier level would have.
// Those that a `logic_auto` or a `trigger_auto` waits for must be set before the first step.
DenizenStatus denizen_world_set_global(struct DenizenWorld *world, const char *name, bool is_on);

// Puts an NPC in the group of a name, whose variables and slots it then shares. With an empty name it is in none.
//
// A group ends, with its variables, when its last member has left the world or the group.
DenizenStatus denizen_world_set_group(struct DenizenWorld *world, DenizenId id, const char *name);

// Sets where an NPC goes back to, and how far from there a mob with no waypoints roams.
DenizenStatus denizen_world_set_home(struct DenizenWorld *world, DenizenId id, struct DenizenVec3 home, float wander);

// Moves the clock on to the next time that it is this hour, from 0 to 24. Up to a quarter of an hour back only
// turns it back, so a host may keep it in step with its own on every frame.
//
// After a longer skip, dormant NPCs are at once where their routines would have them.
DenizenStatus denizen_world_set_hour(struct DenizenWorld *world, float hour);

// Gives an NPC a leader, whom a mob stays by in the states `follow` and `guard`. none frees it, and a
// minion too.
DenizenStatus denizen_world_set_leader(struct DenizenWorld *world, DenizenId id, DenizenId leader);

// Sets the level of an NPC or an actor, which sways how far off mobs start a fight.
DenizenStatus denizen_world_set_level(struct DenizenWorld *world, DenizenId id, uint32_t level);

// Says whether an NPC's corpse has loot, which makes it last twice as long.
DenizenStatus denizen_world_set_lootable(struct DenizenWorld *world, DenizenId id, bool is_lootable);

// Scales how far a player's feet are heard: 0 for silence, and 1 by default.
DenizenStatus denizen_world_set_loudness(struct DenizenWorld *world, DenizenId id, float loudness);

// Gives an NPC a list of points to walk round while it is idle. With none it stops.
DenizenStatus denizen_world_set_patrol(struct DenizenWorld *world, DenizenId id, const struct DenizenValue *points);

// Sets someone's visibility mask. Two whose masks share no bit do not see, hear, hit or bump each other.
DenizenStatus denizen_world_set_phases(struct DenizenWorld *world, DenizenId id, uint32_t mask);

// Changes one of a group's shared variables. An empty name stands for all who are in no group.
DenizenStatus denizen_world_set_shared(struct DenizenWorld *world,
                                       const char *group,
                                       const char *name,
                                       const struct DenizenValue *value);

// Switches a spot on or off. Off, its users leave.
DenizenStatus denizen_world_set_spot_enabled(struct DenizenWorld *world, uint64_t spot, bool is_enabled);

// Puts an NPC in the squad of a name, which shares its enemies and slots and never hurts its own.
// Among kinds that go by threat, a foe of one member enters every member's table, at any distance.
// With an empty name it is in none.
DenizenStatus denizen_world_set_squad(struct DenizenWorld *world, DenizenId id, const char *name);

// Sets what the NPCs of a faction think of one actor, in place of what they think of that actor's faction.
// Those who now have nothing against the actor stop fighting them.
DenizenStatus denizen_world_set_standing(struct DenizenWorld *world,
                                         DenizenId id,
                                         const char *faction,
                                         const char *feeling);

// Sets a stat of an NPC or an actor, before auras: a stock one, or one that any kind declares.
DenizenStatus denizen_world_set_stat(struct DenizenWorld *world, DenizenId id, const char *name, float value);

// Says whether someone is unseen: not sensed, hit or bumped into, and left out of poses and feeds. An NPC acts on.
DenizenStatus denizen_world_set_unseen(struct DenizenWorld *world, DenizenId id, bool is_unseen);

// Sets how easily someone is seen, such as by light and stance: from 0, never, to 1, the default.
// Values between matter only to kinds with `awareness`.
DenizenStatus denizen_world_set_visibility(struct DenizenWorld *world, DenizenId id, float visibility);

// Gives an NPC a list to walk out and back, or round if the last is the first. Each is a point, or a record of
// `at` and `pause`.
DenizenStatus denizen_world_set_waypoints(struct DenizenWorld *world,
                                          DenizenId id,
                                          const struct DenizenValue *waypoints);

// Turns someone at once. An NPC goes on to face whatever its brain has it face.
DenizenStatus denizen_world_set_yaw(struct DenizenWorld *world, DenizenId id, float yaw);

// One of a group's shared variables. An empty name stands for all who are in no group.
DenizenStatus denizen_world_shared(struct DenizenWorld *world,
                                   const char *group,
                                   const char *name,
                                   struct DenizenValue *answer);

// Says that the world was down for this many seconds, so that respawns catch up. Nothing else ages.
DenizenStatus denizen_world_skip_downtime(struct DenizenWorld *world, double seconds);

// Has an NPC do nothing until it is woken, or a scene or an order takes it. One in a scene is left alone.
DenizenStatus denizen_world_sleep(struct DenizenWorld *world, DenizenId id);

// Spawns at a point that is not occupied, now, and gives the NPC. An object is nobody.
DenizenStatus denizen_world_spawn_at(struct DenizenWorld *world, uint64_t point, DenizenId *answer);

// A list of every spawn point: records of `id`, `identity`, `key`, `kind`, `name`, `pool`, `at`, `yaw`, `active`,
// `object`, whether that or an NPC is `present`, the `npc`, and the `seconds_left` of one that is pending.
DenizenStatus denizen_world_spawn_points(struct DenizenWorld *world, struct DenizenValue *answer);

// A list of every spot: records of `id`, `name`, `tags`, `at`, `yaw`, `slots`, `users` and `enabled`.
DenizenStatus denizen_world_spots(struct DenizenWorld *world, struct DenizenValue *answer);

// What a faction thinks of someone, such as `hate`.
DenizenStatus denizen_world_standing(struct DenizenWorld *world,
                                     DenizenId id,
                                     const char *faction,
                                     struct DenizenValue *answer);

// Starts to write a recording to a file, and ends any earlier one.
DenizenStatus denizen_world_start_recording(struct DenizenWorld *world, const char *path);

// One of someone's stats, with their auras counted.
DenizenStatus denizen_world_stat(struct DenizenWorld *world, DenizenId id, const char *name, float *answer);

// Ends the recording. It fails if any of that could not be written.
DenizenStatus denizen_world_stop_recording(struct DenizenWorld *world);

// Says that the object at a point has been taken, so that its pool draws a successor.
DenizenStatus denizen_world_take_object(struct DenizenWorld *world, uint64_t point);

// Has one of an NPC's abilities land in the next step, with no cast. Says whether it will.
DenizenStatus denizen_world_trigger(struct DenizenWorld *world,
                                    DenizenId id,
                                    const char *ability,
                                    DenizenId target,
                                    bool *answer);

// Has someone press the use key on the level's first entity of a name.
DenizenStatus denizen_world_use_entity(struct DenizenWorld *world, const char *entity, DenizenId by);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* DENIZEN_H */
