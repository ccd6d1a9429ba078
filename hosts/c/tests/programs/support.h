// What the tests share: checks, and a small project of the game's own triangles and kinds.

#ifndef SUPPORT_H
#define SUPPORT_H

#include <math.h>
#include <string.h>

#include <denizen.h>

#define CHECK(holds) check(holds, #holds, __FILE__, __LINE__)
#define OK(call) check_status(call, DENIZEN_STATUS_OK, "", __FILE__, __LINE__)
// The call fails with this status, and a message that holds these words.
#define REFUSED(call, status, words) check_status(call, DENIZEN_STATUS_##status, words, __FILE__, __LINE__)
#define SAME_TEXT(found, wanted) CHECK(strcmp(found, wanted) == 0)
#define AT(x, y, z) ((DenizenVec3){x, y, z})
#define DESC(Struct, ...) (&(Struct){.size = sizeof(Struct), __VA_ARGS__})

// Each is given a new world of `field`. A list of them ends in a null.
typedef void (*Test)(DenizenWorld *world);
extern const Test play_tests[], place_tests[], world_tests[], call_tests[], mistake_tests[], inspector_tests[];

// A floor 24 m square, with a wall along x = 0 from z = -12 to -4, and a door called `gate` in a corner.
extern DenizenProject *field;

void check(bool holds, const char *what, const char *file, int line);
void check_status(DenizenStatus found, DenizenStatus wanted, const char *words, const char *file, int line);
int checks_made(void);

DenizenLevel *new_level(void);
DenizenId spawn(DenizenWorld *world, const char *kind, float x, float z);
DenizenId add_player(DenizenWorld *world, float x, float z);
DenizenSomeone someone(DenizenWorld *world, DenizenId id);
uint64_t hash_of(DenizenWorld *world);
void run(DenizenWorld *world, int ticks);
// Steps until such an event, for at most ten seconds.
const DenizenEvent *await(DenizenWorld *world, DenizenEventKind kind);
DenizenValue detail(const DenizenEvent *event, const char *name);
bool is_near(DenizenVec3 found, DenizenVec3 wanted, float within);

#endif
