// Bad input gives an error and changes nothing, and headers of other releases work.

#include <stdlib.h>

#include "support.h"

#define INVALID(call) REFUSED(call, INVALID_VALUE, "")

static void null_pointers_are_refused(DenizenWorld *world) {
    DenizenId dummy = spawn(world, "dummy", 0, 0);
    uint64_t before = hash_of(world);
    DenizenWorld *made = world;
    DenizenProject *project;
    const DenizenPose *poses;
    const void *bytes;
    size_t count;
    REFUSED(denizen_world_new(NULL, 1, &made), NULL_POINTER, "project");
    CHECK(made == NULL);
    REFUSED(denizen_world_new(field, 1, NULL), NULL_POINTER, "world");
    REFUSED(denizen_project_load(NULL, &project), NULL_POINTER, "path");
    REFUSED(denizen_project_build(NULL, &project), NULL_POINTER, "desc");
    REFUSED(denizen_level_add_mesh(NULL, NULL, 3, NULL, 1), NULL_POINTER, "vertices");
    REFUSED(denizen_world_step(NULL), NULL_POINTER, "world");
    REFUSED(denizen_world_spawn(world, NULL, NULL), NULL_POINTER, "desc");
    REFUSED(denizen_world_spawn(world, DESC(DenizenSpawnDesc, .kind = NULL), NULL), NULL_POINTER, "kind");
    REFUSED(denizen_world_set_var(world, dummy, "mood", NULL), NULL_POINTER, "value");
    REFUSED(denizen_world_set_var(world, dummy, "word", &(DenizenValue){.kind = DENIZEN_VALUE_KIND_TEXT}),
            NULL_POINTER, "text");
    REFUSED(denizen_world_poses(world, sizeof *poses, NULL, &count), NULL_POINTER, "list");
    REFUSED(denizen_world_poses(world, sizeof *poses, &poses, NULL), NULL_POINTER, "count");
    REFUSED(denizen_world_someone(world, dummy, sizeof(DenizenSomeone), NULL), NULL_POINTER, "someone");
    REFUSED(denizen_world_state_hash(world, NULL), NULL_POINTER, "hash");
    REFUSED(denizen_world_restore(world, NULL), NULL_POINTER, "snapshot");
    REFUSED(denizen_world_load(world, NULL, 9), NULL_POINTER, "bytes");
    REFUSED(denizen_observer_update(NULL, world, &bytes, &count), NULL_POINTER, "observer");
    REFUSED(denizen_mirror_apply(NULL, "", 0), NULL_POINTER, "mirror");
    CHECK(denizen_field(NULL, 3, NULL).kind == DENIZEN_VALUE_KIND_NOTHING);
    denizen_world_free(NULL);
    denizen_project_free(NULL);
    CHECK(hash_of(world) == before);
}

static void stale_ids_are_refused(DenizenWorld *world) {
    DenizenId gone = spawn(world, "dummy", 0, 0);
    OK(denizen_world_remove(world, gone));
    run(world, 2);
    DenizenId heir = spawn(world, "dummy", 0, 0);
    uint64_t before = hash_of(world);
    const DenizenId ids[] = {gone, 0, UINT64_MAX};
    for (const DenizenId *id = ids; id < ids + 3; id++) {
        DenizenSomeone found;
        REFUSED(denizen_world_someone(world, *id, sizeof found, &found), STALE_ID, "");
        REFUSED(denizen_world_move_actor(world, *id, AT(0, 0, 0), 0), STALE_ID, "");
        REFUSED(denizen_world_damage(world, DESC(DenizenDamageDesc, .target = *id, .amount = 1)), STALE_ID, "");
        REFUSED(denizen_world_order(world, *id, DESC(DenizenOrderDesc, .speed = 1), NULL), STALE_ID, "");
        REFUSED(denizen_world_add_threat(world, heir, *id, 1), STALE_ID, "");
        REFUSED(denizen_world_answer(world, (DenizenTaskId){*id, 0}, NULL), STALE_ID, "");
        REFUSED(denizen_world_remove(world, *id), STALE_ID, "");
    }
    REFUSED(denizen_world_operate(world, UINT64_MAX, DENIZEN_OPERATION_OPEN), STALE_ID, "");
    REFUSED(denizen_world_set_point_active(world, UINT64_MAX, true), STALE_ID, "");
    CHECK(hash_of(world) == before);
}

static void numbers_that_are_not_finite_are_refused(DenizenWorld *world) {
    DenizenId dummy = spawn(world, "dummy", 0, 0), player = add_player(world, 3, 3);
    uint64_t before = hash_of(world);
    const float numbers[] = {NAN, -INFINITY};
    for (const float *bad = numbers; bad < numbers + 2; bad++) {
        DenizenVec3 nowhere = {0, *bad, 0};
        DenizenPath path;
        INVALID(denizen_world_advance(world, *bad, NULL));
        INVALID(denizen_world_move_actor(world, player, nowhere, 0));
        INVALID(denizen_world_move_actor(world, player, AT(0, 0, 0), *bad));
        INVALID(denizen_world_spawn(world, DESC(DenizenSpawnDesc, .kind = "dummy", .position = nowhere), NULL));
        INVALID(denizen_world_spawn(world, DESC(DenizenSpawnDesc, .kind = "dummy", .health = *bad), NULL));
        INVALID(denizen_world_add_spawn_point(world, DESC(DenizenSpawnDesc, .kind = "dummy"), *bad, 1, NULL));
        INVALID(denizen_world_add_actor(world, DESC(DenizenActorDesc, .radius = *bad, .height = 2), NULL));
        INVALID(denizen_world_emit(world, DESC(DenizenStimulusDesc, .radius = *bad)));
        INVALID(denizen_world_damage(world, DESC(DenizenDamageDesc, .target = dummy, .amount = *bad)));
        INVALID(denizen_world_damage(world, DESC(DenizenDamageDesc, .target = dummy, .amount = 1, .push = nowhere)));
        INVALID(denizen_world_order(world, dummy, DESC(DenizenOrderDesc, .point = nowhere), NULL));
        INVALID(denizen_world_add_threat(world, dummy, player, *bad));
        INVALID(denizen_world_add_obstacle(world, DESC(DenizenObstacleDesc, .extent = {1, *bad, 1}), NULL));
        INVALID(denizen_world_path(world, DESC(DenizenPathDesc, .to = nowhere), sizeof path, sizeof *path.points, &path));
    }
    // A variable may be infinite.
    DenizenValue nan = {.kind = DENIZEN_VALUE_KIND_NUMBER, .number = NAN};
    INVALID(denizen_world_set_var(world, dummy, "mood", &nan));
    CHECK(hash_of(world) == before);
}

static void bad_text_names_and_enums_are_refused(DenizenWorld *world) {
    DenizenId dummy = spawn(world, "dummy", 0, 0);
    uint64_t before = hash_of(world);
    REFUSED(denizen_world_signal(world, dummy, "\xff\xfe"), INVALID_VALUE, "UTF-8");
    REFUSED(denizen_world_add_actor(world, DESC(DenizenActorDesc, .name = "\xc3"), NULL), INVALID_VALUE, "UTF-8");
    REFUSED(denizen_world_spawn(world, DESC(DenizenSpawnDesc, .kind = "dumy"), NULL), UNKNOWN_NAME, "`dummy`");
    REFUSED(denizen_world_fire(world, "nobody", "Open", NULL, 0), UNKNOWN_NAME, "nobody");
    REFUSED(denizen_world_set_pool_active(world, "rats", true), UNKNOWN_NAME, "rats");
    REFUSED(denizen_world_add_player(world, NULL), UNKNOWN_NAME, "player start");
    REFUSED(denizen_world_emit(world, DESC(DenizenStimulusDesc, .kind = 99, .radius = 1)), INVALID_VALUE, "99");
    REFUSED(denizen_world_order(world, dummy, DESC(DenizenOrderDesc, .kind = 99), NULL), INVALID_VALUE, "99");
    REFUSED(denizen_world_set_var(world, dummy, "mood", &(DenizenValue){.kind = 99}), INVALID_VALUE, "99");
    REFUSED(denizen_world_load(world, "not a save", 10), FORMAT, "");
    CHECK(hash_of(world) == before);
}

static void bad_projects_are_refused(DenizenWorld *unused) {
    (void)unused;
    DenizenProject *project;
    DenizenLevel *level = new_level();
    DenizenScript script = {"imp.luau", "\nreturn npc 'imp' { helth = 3 }"};
    REFUSED(denizen_project_load("no/such/folder", &project), IO, "no/such/folder");
    REFUSED(denizen_project_build(DESC(DenizenProjectDesc, .threads = 1), &project), INVALID_VALUE, "level");
    CHECK(denizen_project_build(DESC(DenizenProjectDesc, .level = level, .scripts = &script, .script_count = 1),
                                &project) != DENIZEN_STATUS_OK);
    CHECK(strstr(denizen_last_error(), "imp.luau:2") && strstr(denizen_last_error(), "`health`"));

    const DenizenVec3 corner = {0, 0, 0};
    const uint32_t indices[] = {0, 1, UINT32_MAX};
    OK(denizen_level_add_mesh(level, &corner, 1, indices, 1));
    REFUSED(denizen_project_build(DESC(DenizenProjectDesc, .level = level), &project), INVALID_VALUE, "");
    denizen_level_free(level);
}

static void inputs_of_older_and_newer_headers_work(DenizenWorld *world) {
    // It is on the heap, so that valgrind sees any read past its end.
    struct Older { size_t size; const char *kind; } *older = malloc(sizeof *older);
    *older = (struct Older){sizeof *older, "dummy"};
    DenizenId id;
    OK(denizen_world_spawn(world, (void *)older, &id));
    CHECK(someone(world, id).health == 50);
    free(older);

    struct { DenizenSpawnDesc known; uint64_t added; } newer = {{.size = sizeof newer, .kind = "dummy"}, 0};
    OK(denizen_world_spawn(world, &newer.known, NULL));
    newer.added = 1;
    REFUSED(denizen_world_spawn(world, &newer.known, NULL), UNSUPPORTED, "does not know");
    REFUSED(denizen_world_damage(world, DESC(DenizenDamageDesc, .target = id, .reserved = {1})), UNSUPPORTED, "");
    REFUSED(denizen_world_order(world, id, DESC(DenizenOrderDesc, .reserved = {1}), NULL), UNSUPPORTED, "");
    REFUSED(denizen_world_add_obstacle(world, DESC(DenizenObstacleDesc, .reserved = {1}), NULL), UNSUPPORTED, "");
    REFUSED(denizen_world_path(world, DESC(DenizenPathDesc, .reserved = {1}), 0, 0, NULL), UNSUPPORTED, "");
    DenizenObserver *observer;
    REFUSED(denizen_observer_new(DESC(DenizenObserverDesc, .reserved = {1}), &observer), UNSUPPORTED, "");
    newer.known.size = 0;
    REFUSED(denizen_world_spawn(world, &newer.known, NULL), INVALID_VALUE, "sizeof");
}

static void reads_of_older_and_newer_headers_work(DenizenWorld *world) {
    spawn(world, "dummy", 0, 0);
    DenizenId second = spawn(world, "dummy", 3, 0);
    const DenizenPose *poses;
    size_t count;

    struct Older { DenizenId id; uint64_t key; } *older = malloc(sizeof *older);
    OK(denizen_world_someone(world, second, sizeof *older, (void *)older));
    CHECK(older->id == second);
    free(older);
    OK(denizen_world_poses(world, sizeof(struct Older), &poses, &count));
    CHECK(count == 2 && ((const struct Older *)poses)[1].id == second);

    const struct Newer { DenizenPose known; uint64_t added; } *newer;
    OK(denizen_world_poses(world, sizeof *newer, &poses, &count));
    newer = (const struct Newer *)poses;
    CHECK(newer[0].added == 0 && newer[1].known.id == second && newer[1].added == 0);
    REFUSED(denizen_world_poses(world, SIZE_MAX, &poses, &count), INVALID_VALUE, "sizeof");

    DenizenPath path;
    OK(denizen_world_path(world, DESC(DenizenPathDesc, .to = {5, 0, 5}), sizeof path, sizeof(DenizenVec3), &path));
    CHECK(path.point_count == 2 && is_near(((const DenizenVec3 *)path.points)[1], AT(5, 0, 5), 0.2f));
}

typedef struct { DenizenSightLine known; uint64_t added; } NewerLine;
typedef struct { DenizenId target, by; const char *damage_type; float amount; uint32_t group; } OlderBlow;

static void see_nothing(void *most_lines, DenizenSightLine *lines, size_t count) {
    for (NewerLine *line = (NewerLine *)lines; line < (NewerLine *)lines + count; line++) {
        CHECK(line->known.observer != 0 && line->added == 0);
        *line = (NewerLine){.known.answer = DENIZEN_SIGHT_BLOCKED, .added = UINT64_MAX};
    }
    if (count > *(size_t *)most_lines) {
        *(size_t *)most_lines = count;
    }
}

static void deal_one(void *unused, DenizenBlow *blows, size_t count) {
    (void)unused;
    while (count--) {
        ((OlderBlow *)blows)[count].amount = 1;
    }
}

static void rules_of_older_and_newer_headers_work(DenizenWorld *world) {
    DenizenId archer = spawn(world, "archer", 0, 0), first = add_player(world, 6, 0), second = add_player(world, 6, 2);
    size_t most_lines = 0;
    REFUSED(denizen_world_set_rules(world, DESC(DenizenRules, .see = see_nothing)), INVALID_VALUE, "line_size");
    REFUSED(denizen_world_set_rules(world, DESC(DenizenRules, .damage = deal_one)), INVALID_VALUE, "blow_size");
    OK(denizen_world_set_rules(
        world, DESC(DenizenRules, .context = &most_lines, .see = see_nothing, .line_size = sizeof(NewerLine))));
    run(world, 30);
    CHECK(most_lines == 2 && someone(world, archer).enemy == 0);

    OK(denizen_world_set_rules(world, DESC(DenizenRules, .damage = deal_one, .blow_size = sizeof(OlderBlow))));
    await(world, DENIZEN_EVENT_KIND_DAMAGED);
    CHECK(someone(world, first).health + someone(world, second).health == 199);
}

const Test mistake_tests[] = {
    null_pointers_are_refused,
    stale_ids_are_refused,
    numbers_that_are_not_finite_are_refused,
    bad_text_names_and_enums_are_refused,
    bad_projects_are_refused,
    inputs_of_older_and_newer_headers_work,
    reads_of_older_and_newer_headers_work,
    rules_of_older_and_newer_headers_work,
    NULL,
};
