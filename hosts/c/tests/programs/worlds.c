// Many worlds, snapshots, saves, reloads and feeds.

#include "support.h"

static void start_a_fight(DenizenWorld *world) {
    spawn(world, "brute", 0, 0);
    add_player(world, 8, 0);
    run(world, 10);
}

static void worlds_share_a_project_and_nothing_else(DenizenWorld *first) {
    DenizenWorld *second;
    OK(denizen_world_new(field, 7, &second));
    start_a_fight(first);
    start_a_fight(second);
    CHECK(hash_of(first) == hash_of(second));

    const DenizenSomeone *in_first, *in_second;
    size_t first_count, second_count;
    spawn(second, "dummy", 5, 5);
    OK(denizen_world_everyone(first, sizeof *in_first, &in_first, &first_count));
    OK(denizen_world_everyone(second, sizeof *in_second, &in_second, &second_count));
    CHECK(first_count == 2 && second_count == 3 && hash_of(first) != hash_of(second));
    denizen_world_free(second);
    SAME_TEXT(in_first->kind, "brute");
}

static void a_snapshot_has_the_same_future(DenizenWorld *world) {
    DenizenSnapshot *snapshot;
    DenizenClock clock;
    OK(denizen_snapshot_new(world, &snapshot));
    start_a_fight(world);
    OK(denizen_world_snapshot_into(world, snapshot));
    run(world, 20);
    uint64_t future = hash_of(world);
    OK(denizen_world_restore(world, snapshot));
    OK(denizen_world_clock(world, sizeof clock, &clock));
    CHECK(clock.tick == 10 && clock.jumps == 1 && clock.tick_rate == 30);
    run(world, 20);
    CHECK(hash_of(world) == future);
    denizen_snapshot_free(snapshot);
}

static void a_save_has_the_same_future_in_another_world(DenizenWorld *world) {
    DenizenWorld *other;
    const void *save;
    size_t length;
    start_a_fight(world);
    OK(denizen_world_save(world, &save, &length));
    OK(denizen_world_new(field, 99, &other));
    REFUSED(denizen_world_load(other, save, length / 2), FORMAT, "");
    OK(denizen_world_load(other, save, length));
    run(world, 20);
    run(other, 20);
    CHECK(hash_of(world) == hash_of(other));
    denizen_world_free(other);
}

static void a_reload_tells_what_it_dropped(DenizenWorld *world) {
    DenizenLevel *level = new_level();
    DenizenProject *without_kinds;
    const DenizenProblem *problems;
    size_t count;
    spawn(world, "dummy", 0, 0);
    OK(denizen_project_build(DESC(DenizenProjectDesc, .level = level), &without_kinds));
    OK(denizen_world_reload(world, without_kinds));
    OK(denizen_world_problems(world, sizeof *problems, &problems, &count));
    CHECK(count > 0 && strstr(problems->message, "dummy"));
    denizen_project_free(without_kinds);
    denizen_level_free(level);
}

static void a_mirror_shows_what_is_in_view(DenizenWorld *world) {
    DenizenObserver *observer;
    DenizenMirror *mirror;
    const void *update;
    size_t length, count;
    OK(denizen_observer_new(NULL, &observer));
    OK(denizen_mirror_new(&mirror));
    OK(denizen_observer_set_view(observer, AT(6, 0, 6), 8));
    DenizenId archer = spawn(world, "archer", 3, 6);
    add_player(world, 9, 6);
    spawn(world, "dummy", -10, -10);
    await(world, DENIZEN_EVENT_KIND_LAUNCHED);
    OK(denizen_observer_follow(observer, world));
    run(world, 1);
    OK(denizen_observer_update(observer, world, &update, &length));
    OK(denizen_mirror_apply(mirror, update, length));

    const DenizenFigure *figures;
    const DenizenProjectile *darts;
    const DenizenSolid *solids;
    const DenizenEvent *events;
    size_t launches = 0;
    OK(denizen_mirror_figures(mirror, sizeof *figures, &figures, &count));
    CHECK(count == 2 && figures->id == archer && is_near(figures->position, AT(3, 0, 6), 0.1f));
    SAME_TEXT(figures->kind, "archer");
    OK(denizen_mirror_projectiles(mirror, sizeof *darts, &darts, &count));
    CHECK(count == 1);
    OK(denizen_mirror_solids(mirror, sizeof *solids, &solids, &count));
    CHECK(count == 1 && is_near(solids->least, AT(9, 0, 10), 0.1f));
    OK(denizen_mirror_events(mirror, sizeof *events, &events, &count));
    while (count--) {
        launches += events[count].kind == DENIZEN_EVENT_KIND_LAUNCHED;
    }
    CHECK(launches == 1);

    // One update is lost on the way.
    uint64_t before, after;
    OK(denizen_mirror_tick(mirror, &before));
    for (int sent = 0; sent < 2; sent++) {
        run(world, 1);
        OK(denizen_observer_update(observer, world, &update, &length));
    }
    CHECK(denizen_mirror_apply(mirror, update, length) != DENIZEN_STATUS_OK);
    OK(denizen_observer_restart(observer));
    OK(denizen_observer_update(observer, world, &update, &length));
    OK(denizen_mirror_apply(mirror, update, length));
    OK(denizen_mirror_tick(mirror, &after));
    CHECK(after == before + 2);
    denizen_observer_free(observer);
    denizen_mirror_free(mirror);
}

const Test world_tests[] = {
    worlds_share_a_project_and_nothing_else,
    a_snapshot_has_the_same_future,
    a_save_has_the_same_future_in_another_world,
    a_reload_tells_what_it_dropped,
    a_mirror_shows_what_is_in_view,
    NULL,
};
