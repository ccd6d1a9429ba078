// Paths, obstacles, doors and spawn points.

#include "support.h"

static DenizenPath path_between(DenizenWorld *world, DenizenVec3 from, DenizenVec3 to) {
    DenizenPath path;
    OK(denizen_world_path(world, DESC(DenizenPathDesc, .from = from, .to = to), sizeof path,
                          sizeof *path.points, &path));
    return path;
}

static DenizenFixture gate(DenizenWorld *world) {
    const DenizenFixture *fixtures;
    size_t count;
    OK(denizen_world_fixtures(world, sizeof *fixtures, &fixtures, &count));
    CHECK(count == 1 && fixtures->kind == DENIZEN_FIXTURE_KIND_DOOR);
    SAME_TEXT(fixtures->name, "gate");
    return *fixtures;
}

static void a_path_goes_round_a_wall(DenizenWorld *world) {
    DenizenPath path = path_between(world, AT(-4, 0, -9), AT(4, 0, -9));
    CHECK(path.status == DENIZEN_PATH_STATUS_COMPLETE && path.length > 12 && path.point_count > 2);
    CHECK(is_near(path.points[path.point_count - 1].position, AT(4, 0, -9), 0.2f));
    path = path_between(world, AT(0, 0, 0), AT(90, 0, 0));
    CHECK(path.status == DENIZEN_PATH_STATUS_NONE && *path.reason);

    bool is_clear, is_found;
    DenizenVec3 nearest;
    OK(denizen_world_has_clear_line(world, AT(-4, 1, -9), AT(4, 1, -9), &is_clear));
    OK(denizen_world_nearest_point(world, "dummy", AT(90, 0, 0), &is_found, &nearest));
    CHECK(!is_clear && is_found && is_near(nearest, AT(12, 0, 0), 1));
}

static void an_obstacle_lengthens_a_path_while_it_is_in_the_way(DenizenWorld *world) {
    uint64_t crate;
    OK(denizen_world_add_obstacle(world, DESC(DenizenObstacleDesc, .position = {0, 0, 4}, .extent = {1, 2, 6}), &crate));
    run(world, 2);
    CHECK(path_between(world, AT(-3, 0, 4), AT(3, 0, 4)).length > 8);
    OK(denizen_world_move_obstacle(world, crate, AT(8, 0, 0), 0));
    run(world, 2);
    CHECK(path_between(world, AT(-3, 0, 4), AT(3, 0, 4)).length < 6.2f);
    OK(denizen_world_remove_fixture(world, crate));
    REFUSED(denizen_world_move_obstacle(world, crate, AT(0, 0, 0), 0), STALE_ID, "");
}

static void an_input_opens_a_door(DenizenWorld *world) {
    OK(denizen_world_fire(world, "gate", "Open", NULL, 0));
    CHECK(detail(await(world, DENIZEN_EVENT_KIND_DOOR), "open").flag);
    CHECK(gate(world).openness == 1 && is_near(gate(world).offset, AT(0, 2.5f, 0), 0.01f));
    OK(denizen_world_operate(world, gate(world).id, DENIZEN_OPERATION_LOCK));
    CHECK(gate(world).is_locked);
}

static void a_spawn_point_brings_its_npc_back_until_it_is_switched_off(DenizenWorld *world) {
    uint64_t point;
    DenizenId first, second, third;
    OK(denizen_world_add_spawn_point(world, DESC(DenizenSpawnDesc, .kind = "dummy", .name = "bob"), 1, 1, &point));
    OK(denizen_world_find(world, "bob", &first));
    OK(denizen_world_remove(world, first));
    run(world, 40);
    OK(denizen_world_find(world, "bob", &second));
    CHECK(second != 0 && second != first);

    OK(denizen_world_set_point_active(world, point, false));
    OK(denizen_world_remove(world, second));
    run(world, 40);
    OK(denizen_world_find(world, "bob", &third));
    CHECK(third == 0);
}

static void a_project_has_its_own_navmesh_and_script_text(DenizenWorld *unused) {
    (void)unused;
    const DenizenVec3 corners[] = {{2, 0, 2}, {2, 0, 6}, {6, 0, 6}, {6, 0, 2}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    DenizenLevel *level = new_level();
    OK(denizen_level_set_navmesh(level, corners, 4, indices, 2));
    OK(denizen_level_set_usual_body(level, 0.25f, 1));
    DenizenScript script = {"imp.luau", "return npc 'imp' { health = 3 }"};
    DenizenProject *project;
    DenizenWorld *world;
    OK(denizen_project_build(
        DESC(DenizenProjectDesc, .level = level, .scripts = &script, .script_count = 1, .tick_rate = 10), &project));
    denizen_level_free(level);

    const DenizenName *kinds;
    const DenizenProblem *problems;
    size_t count, imps = 0;
    OK(denizen_project_kinds(project, &kinds, &count));
    while (count--) {
        imps += strcmp(kinds[count].text, "imp") == 0;
    }
    OK(denizen_project_problems(project, sizeof *problems, &problems, &count));
    CHECK(imps == 1 && count == 0);
    OK(denizen_world_new(project, 1, &world));
    denizen_project_free(project);

    uint32_t ticks;
    DenizenSomeone imp = someone(world, spawn(world, "imp", 4, 4));
    OK(denizen_world_advance(world, 0.5f, &ticks));
    CHECK(imp.health == 3 && imp.radius == 0.25f && ticks == 5);
    CHECK(path_between(world, AT(3, 0, 3), AT(5, 0, 5)).status == DENIZEN_PATH_STATUS_COMPLETE);
    CHECK(path_between(world, AT(3, 0, 3), AT(-8, 0, 5)).status == DENIZEN_PATH_STATUS_NONE);
    denizen_world_free(world);
}

const Test place_tests[] = {
    a_path_goes_round_a_wall,
    an_obstacle_lengthens_a_path_while_it_is_in_the_way,
    an_input_opens_a_door,
    a_spawn_point_brings_its_npc_back_until_it_is_switched_off,
    a_project_has_its_own_navmesh_and_script_text,
    NULL,
};
