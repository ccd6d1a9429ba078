// A player walks across the outpost's yard to the pit drone, and shoots at it once a second.
//
//     outpost PROJECT

#include <stdio.h>
#include <stdlib.h>

#include <denizen.h>

static const float FRAME = 1.0f / 60;
static const float WALKING_SPEED = 3;

static void check(DenizenStatus status) {
    if (status != DENIZEN_STATUS_OK) {
        fprintf(stderr, "%s\n", denizen_last_error());
        exit(EXIT_FAILURE);
    }
}

static DenizenSomeone someone(DenizenWorld *world, DenizenId id) {
    DenizenSomeone found;
    check(denizen_world_someone(world, id, sizeof found, &found));
    return found;
}

static void shoot(DenizenWorld *world, DenizenSomeone player, DenizenSomeone target) {
    DenizenVec3 muzzle = player.position, chest = target.position;
    muzzle.y += 1.5f;
    chest.y += target.height / 2;
    DenizenStimulusDesc bang = {
        .size = sizeof bang, .kind = DENIZEN_STIMULUS_KIND_COMBAT, .position = muzzle, .radius = 25,
        .source = player.id,
    };
    check(denizen_world_emit(world, &bang));

    bool is_clear;
    check(denizen_world_has_clear_line(world, muzzle, chest, &is_clear));
    if (is_clear) {
        DenizenDamageDesc bullet = {
            .size = sizeof bullet, .target = target.id, .by = player.id, .amount = 20, .damage_type = "bullet",
        };
        check(denizen_world_damage(world, &bullet));
    }
}

// Returns whether the one who is watched for has died.
static bool tell_events(DenizenWorld *world, DenizenId watched) {
    const DenizenEvent *events;
    size_t count;
    bool has_died = false;
    check(denizen_world_events(world, sizeof *events, &events, &count));
    for (const DenizenEvent *event = events; event < events + count; event++) {
        unsigned long long tick = event->tick;
        if (event->kind == DENIZEN_EVENT_KIND_DAMAGED) {
            double amount = denizen_field(event->details, event->detail_count, "amount").number;
            printf("%4llu  %s takes %.0f\n", tick, event->name, amount);
        } else if (event->kind == DENIZEN_EVENT_KIND_STATE && event->id == watched) {
            const char *state = denizen_field(event->details, event->detail_count, "to").text;
            const char *reason = denizen_field(event->details, event->detail_count, "reason").text;
            printf("%4llu  %s enters %s: %s\n", tick, event->name, state, reason);
        } else if (event->kind == DENIZEN_EVENT_KIND_DIED) {
            printf("%4llu  %s dies\n", tick, event->name);
            has_died |= event->id == watched;
        }
    }
    return has_died;
}

// A game would draw these in every frame.
static void tell_poses(DenizenWorld *world) {
    const DenizenPose *poses;
    size_t count;
    check(denizen_world_poses(world, sizeof *poses, &poses, &count));
    for (const DenizenPose *pose = poses; pose < poses + count; pose++) {
        DenizenVec3 at = pose->position;
        printf("%-12s %6.1f %4.1f %6.1f  %s\n", someone(world, pose->id).name, at.x, at.y, at.z, pose->clip.name);
    }
}

int main(int argument_count, char **arguments) {
    if (argument_count != 2) {
        fprintf(stderr, "usage: outpost PROJECT\n");
        return EXIT_FAILURE;
    }
    DenizenProject *project;
    DenizenWorld *world;
    DenizenId player, drone;
    check(denizen_project_load(arguments[1], &project));
    check(denizen_world_new(project, 7, &world));
    check(denizen_world_add_player(world, &player));
    check(denizen_world_find(world, "drone", &drone));

    DenizenVec3 feet = someone(world, player).position;
    for (int frame = 1; frame <= 20 * 60; frame++) {
        if (feet.x > -12) {
            feet.x -= WALKING_SPEED * FRAME;
        }
        check(denizen_world_move_actor(world, player, feet, 180));
        if (frame % 60 == 0) {
            shoot(world, someone(world, player), someone(world, drone));
        }
        check(denizen_world_advance(world, FRAME, NULL));
        if (tell_events(world, drone)) {
            break;
        }
    }
    tell_poses(world);

    denizen_world_free(world);
    denizen_project_free(project);
    return EXIT_SUCCESS;
}
