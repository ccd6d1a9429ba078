// The functions that are made from the table of calls, and handles that have been freed.

#include <stdio.h>

#include "support.h"

#define TEXT(words) ((DenizenValue){.kind = DENIZEN_VALUE_KIND_TEXT, .text = words})
#define NUMBER(amount) ((DenizenValue){.kind = DENIZEN_VALUE_KIND_NUMBER, .number = amount})
#define POINT(x, y, z) ((DenizenValue){.kind = DENIZEN_VALUE_KIND_POINT, .point = {x, y, z}})
#define RECORD(fields) denizen_record(fields, sizeof fields / sizeof *fields)

static DenizenValue field_of(DenizenValue record, const char *name) {
    size_t count;
    const DenizenField *fields = denizen_fields(record, &count);
    return denizen_field(fields, count, name);
}

static size_t count_of(DenizenValue list) {
    size_t count;
    denizen_fields(list, &count);
    return count;
}

static void an_aura_changes_a_stat_and_a_cast_lands(DenizenWorld *world) {
    DenizenId witch = spawn(world, "witch", 0, 0), player = add_player(world, 4, 0);
    DenizenField factors[] = {{"speed", NUMBER(0.5)}};
    DenizenField slow[] = {{"name", TEXT("slow")}, {"seconds", NUMBER(1)}, {"times", RECORD(factors)}};
    DenizenValue aura = RECORD(slow), auras;
    float speed;
    OK(denizen_world_apply_aura(world, witch, &aura, player));
    OK(denizen_world_stat(world, witch, "speed", &speed));
    OK(denizen_world_auras(world, witch, &auras));
    CHECK(speed == 0.5f && count_of(auras) == 1);
    SAME_TEXT(denizen_fields(auras, NULL)->value.text, "slow");
    slow[1].name = "secnds";
    REFUSED(denizen_world_apply_aura(world, witch, &aura, 0), UNKNOWN_NAME, "did you mean `seconds`");
    slow[2].value = aura;
    REFUSED(denizen_world_apply_aura(world, witch, &aura, 0), INVALID_VALUE, "too deep");

    bool has_begun;
    OK(denizen_world_cast(world, witch, "bolt", player, &has_begun));
    run(world, 60);
    CHECK(has_begun && someone(world, player).health <= 75);
    REFUSED(denizen_world_set_level(world, witch, 70000), INVALID_VALUE, "65,535");
}

static void an_npc_keeps_its_day_and_hears_news(DenizenWorld *world) {
    DenizenId idler = spawn(world, "idler", 2, 2);
    DenizenField seat[] = {{"tag", TEXT("seat")}, {"at", POINT(5, 0, 2)}}, news[] = {{"words", TEXT("rain")}};
    DenizenValue given = RECORD(seat), read;
    uint64_t spot;
    float hour;
    OK(denizen_world_add_spot(world, &given, &spot));
    CHECK(detail(await(world, DENIZEN_EVENT_KIND_SPOT), "spot").id == spot);
    OK(denizen_world_details(world, idler, &read));
    SAME_TEXT(field_of(read, "group").text, "inn");
    OK(denizen_world_set_hour(world, 21));
    OK(denizen_world_hour(world, &hour));
    CHECK(hour == 21 && !detail(await(world, DENIZEN_EVENT_KIND_SPOT), "using").flag);

    given = RECORD(news);
    OK(denizen_world_notify(world, idler, "news", &given));
    OK(denizen_world_var(world, idler, "news", &read));
    SAME_TEXT(read.text, "rain");
    OK(denizen_world_shared(world, "inn", "guests", &read));
    CHECK(read.kind == DENIZEN_VALUE_KIND_LIST && count_of(read) == 1);
}

static void an_npc_and_a_respawn_go_to_another_world(DenizenWorld *world) {
    DenizenWorld *other;
    DenizenField entry[] = {{"kind", TEXT("dummy")}, {"at", POINT(3, 0, 3)}, {"key", NUMBER(9)}, {"respawn", NUMBER(50)}};
    DenizenField entries[] = {{NULL, RECORD(entry)}};
    DenizenValue list = denizen_list(entries, 1), rows, read;
    DenizenId id;
    OK(denizen_world_new(field, 1, &other));
    OK(denizen_world_add_spawns(world, &list, NULL, NULL));
    OK(denizen_world_add_spawns(other, &list, NULL, NULL));
    OK(denizen_world_find_key(world, 9, &id));
    OK(denizen_world_set_health(world, id, 0));
    OK(denizen_world_export_respawns(world, 1000, &rows));
    OK(denizen_world_import_respawns(other, &rows, 1020, NULL));
    OK(denizen_world_spawn_points(other, &read));
    CHECK(fabs(field_of(denizen_fields(read, NULL)->value, "seconds_left").number - 30) < 0.1);

    const void *bytes;
    size_t length;
    OK(denizen_world_take_npc(world, spawn(world, "dummy", 0, 0), &bytes, &length));
    OK(denizen_world_put_npc(other, bytes, length, AT(-3, 0, 3), 0, &id));
    CHECK(is_near(someone(other, id).position, AT(-3, 0, 3), 0.1f));
    denizen_world_free(other);
}

static void a_recording_is_written(DenizenWorld *world) {
    const char *path = "denizen-c-test.recording";
    OK(denizen_world_start_recording(world, path));
    spawn(world, "dummy", 0, 0);
    run(world, 5);
    OK(denizen_world_stop_recording(world));
    CHECK(remove(path) == 0);
    REFUSED(denizen_world_start_recording(world, "no/such/folder/a.recording"), IO, "");
}

static void a_freed_handle_is_refused(DenizenWorld *world) {
    DenizenWorld *freed, *later;
    OK(denizen_world_new(field, 1, &freed));
    denizen_world_free(freed);
    OK(denizen_world_new(field, 1, &later));
    REFUSED(denizen_world_step(freed), STALE_ID, "has been freed");
    denizen_world_free(freed);
    REFUSED(denizen_world_reload(world, (DenizenProject *)later), STALE_ID, "no such handle");
    OK(denizen_world_step(later));
    denizen_world_free(later);
}

const Test call_tests[] = {
    an_aura_changes_a_stat_and_a_cast_lands,
    an_npc_keeps_its_day_and_hears_news,
    an_npc_and_a_respawn_go_to_another_world,
    a_recording_is_written,
    a_freed_handle_is_refused,
    NULL,
};
