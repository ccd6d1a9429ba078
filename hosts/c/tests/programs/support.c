#include "support.h"

#include <stdio.h>
#include <stdlib.h>

static int checks;

void check(bool holds, const char *what, const char *file, int line) {
    checks++;
    if (!holds) {
        fprintf(stderr, "%s:%d: FAILED %s\n", file, line, what);
        exit(EXIT_FAILURE);
    }
}

void check_status(DenizenStatus found, DenizenStatus wanted, const char *words, const char *file, int line) {
    char what[512];
    const char *message = found == DENIZEN_STATUS_OK ? "" : denizen_last_error();
    snprintf(what, sizeof what, "wanted %u `%s`, got %u `%s`", wanted, words, found, message);
    check(found == wanted && strstr(message, words), what, file, line);
}

int checks_made(void) { return checks; }

DenizenLevel *new_level(void) {
    const DenizenVec3 corners[] = {{-12, 0, -12}, {-12, 0, 12}, {12, 0, 12}, {12, 0, -12}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    DenizenLevel *level;
    OK(denizen_level_new(&level));
    OK(denizen_level_add_mesh(level, corners, 4, indices, 2));
    OK(denizen_level_add_block(level, AT(-0.5f, 0, -12), AT(0.5f, 3, -4)));
    OK(denizen_level_add_door(level, "gate", AT(9, 0, 10), AT(11, 2.5f, 10.2f), AT(0, 2.5f, 0)));
    return level;
}

DenizenId spawn(DenizenWorld *world, const char *kind, float x, float z) {
    DenizenId id;
    OK(denizen_world_spawn(world, DESC(DenizenSpawnDesc, .kind = kind, .position = {x, 0, z}), &id));
    return id;
}

DenizenId add_player(DenizenWorld *world, float x, float z) {
    DenizenId id;
    OK(denizen_world_add_actor(world, DESC(DenizenActorDesc, .position = {x, 0, z}), &id));
    return id;
}

DenizenSomeone someone(DenizenWorld *world, DenizenId id) {
    DenizenSomeone found;
    OK(denizen_world_someone(world, id, sizeof found, &found));
    return found;
}

uint64_t hash_of(DenizenWorld *world) {
    uint64_t hash;
    OK(denizen_world_state_hash(world, &hash));
    return hash;
}

void run(DenizenWorld *world, int ticks) {
    DenizenStatus status = DENIZEN_STATUS_OK;
    while (ticks-- > 0 && status == DENIZEN_STATUS_OK) {
        status = denizen_world_step(world);
    }
    OK(status);
}

const DenizenEvent *await(DenizenWorld *world, DenizenEventKind kind) {
    for (int tick = 0; tick < 300; tick++) {
        const DenizenEvent *events;
        size_t count;
        if (denizen_world_step(world) || denizen_world_events(world, sizeof *events, &events, &count)) {
            break;
        }
        for (size_t index = 0; index < count; index++) {
            if (events[index].kind == kind) {
                return &events[index];
            }
        }
    }
    fprintf(stderr, "FAILED: no event of kind %u came\n", kind);
    exit(EXIT_FAILURE);
}

DenizenValue detail(const DenizenEvent *event, const char *name) {
    return denizen_field(event->details, event->detail_count, name);
}

bool is_near(DenizenVec3 found, DenizenVec3 wanted, float within) {
    return hypotf(hypotf(found.x - wanted.x, found.y - wanted.y), found.z - wanted.z) <= within;
}
