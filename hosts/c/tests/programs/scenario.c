// The scenario of examples/scenario.rs, which must print the same hashes.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <denizen.h>

#define DESC(Struct, ...) (&(Struct){.size = sizeof(Struct), __VA_ARGS__})

static void check(DenizenStatus status) {
    if (status != DENIZEN_STATUS_OK) {
        fprintf(stderr, "%s\n", denizen_last_error());
        exit(EXIT_FAILURE);
    }
}

int main(int argument_count, char **arguments) {
    DenizenProject *project;
    DenizenWorld *world;
    DenizenId player, melon, drone;
    check(denizen_project_load(argument_count == 2 ? arguments[1] : NULL, &project));
    check(denizen_world_new(project, 7, &world));
    check(denizen_world_add_actor(
        world, DESC(DenizenActorDesc, .name = "hero", .key = 42, .health = 500, .position = {0, 0, 6.5f}), &player));
    check(denizen_world_spawn(
        world, DESC(DenizenSpawnDesc, .kind = "melon", .position = {4, 0, 6.5f}, .yaw = 90), &melon));
    check(denizen_world_find(world, "drone", &drone));

    for (int tick = 0; tick < 300; tick++) {
        check(denizen_world_move_actor(world, player, (DenizenVec3){tick / -32.0f, 0, 6.5f}, 180));
        if (tick == 20) {
            check(denizen_world_emit(world, DESC(DenizenStimulusDesc, .kind = DENIZEN_STIMULUS_KIND_COMBAT,
                                                 .position = {0, 1, 6.5f}, .radius = 30, .source = player)));
        } else if (tick == 40) {
            check(denizen_world_damage(world, DESC(DenizenDamageDesc, .target = drone, .amount = 5, .by = player)));
        } else if (tick == 60) {
            check(denizen_world_order(world, melon, DESC(DenizenOrderDesc, .point = {8, 0, 8}, .speed = 2), NULL));
        } else if (tick == 80) {
            check(denizen_world_fire(world, "store_door", "Open", NULL, 0));
        } else if (tick == 100) {
            check(denizen_world_add_obstacle(
                world, DESC(DenizenObstacleDesc, .extent = {1, 2, 1}, .position = {2, 0, 9}, .yaw = 30), NULL));
        } else if (tick == 120) {
            DenizenValue two = {.kind = DENIZEN_VALUE_KIND_NUMBER, .number = 2};
            check(denizen_world_set_var(world, drone, "spikes", &two));
        } else if (tick == 150) {
            const void *save;
            size_t length;
            check(denizen_world_save(world, &save, &length));
            check(denizen_world_load(world, save, length));
        }
        check(denizen_world_step(world));
        if (tick % 100 == 99) {
            uint64_t hash;
            check(denizen_world_state_hash(world, &hash));
            printf("%016" PRIx64 "\n", hash);
        }
    }
    denizen_world_free(world);
    denizen_project_free(project);
    return EXIT_SUCCESS;
}
