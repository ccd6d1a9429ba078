// Players, damage, orders, minds, tasks and rules.

#include "support.h"

static void an_actor_is_added_and_moved(DenizenWorld *world) {
    DenizenId id, named, keyed;
    OK(denizen_world_add_actor(world, DESC(DenizenActorDesc, .name = "Zoë", .key = 9, .health = 70, .level = 4), &id));
    OK(denizen_world_move_actor(world, id, AT(3, 0, 4), 90));
    DenizenSomeone found = someone(world, id);
    CHECK(found.is_player && found.health == 70 && found.level == 4 && found.yaw == 90);
    CHECK(is_near(found.position, AT(3, 0, 4), 0));
    SAME_TEXT(found.name, "Zoë");
    SAME_TEXT(found.kind, "");
    OK(denizen_world_find(world, "Zoë", &named));
    OK(denizen_world_find_key(world, 9, &keyed));
    CHECK(named == id && keyed == id);
    OK(denizen_world_teleport(world, id, AT(5, 0, 5)));
    CHECK(is_near(someone(world, id).position, AT(5, 0, 5), 0));
}

static void a_sound_alerts_a_monster(DenizenWorld *world) {
    DenizenId brute = spawn(world, "brute", 5, 5);
    run(world, 10);
    SAME_TEXT(someone(world, brute).state, "idle");
    OK(denizen_world_emit(world, DESC(DenizenStimulusDesc, .kind = DENIZEN_STIMULUS_KIND_COMBAT, .radius = 20)));
    run(world, 10);
    SAME_TEXT(someone(world, brute).state, "alert");
}

static void damage_hurts_and_kills(DenizenWorld *world) {
    DenizenId dummy = spawn(world, "dummy", 0, 0), player = add_player(world, 5, 5);
    OK(denizen_world_damage(world, DESC(DenizenDamageDesc, .target = dummy, .by = player, .amount = 10,
                                        .group = DENIZEN_HIT_GROUP_HEAD, .damage_type = "slash")));
    const DenizenEvent *event = await(world, DENIZEN_EVENT_KIND_DAMAGED);
    CHECK(event->id == dummy && detail(event, "by").id == player && detail(event, "amount").number == 20);
    SAME_TEXT(detail(event, "group").text, "head");
    SAME_TEXT(detail(event, "damage_type").text, "slash");
    CHECK(detail(event, "no such").kind == DENIZEN_VALUE_KIND_NOTHING);
    OK(denizen_world_heal(world, dummy, 5, 0));
    CHECK(someone(world, dummy).health == 35);
    OK(denizen_world_set_health(world, dummy, 0));
    CHECK(await(world, DENIZEN_EVENT_KIND_DIED)->id == dummy);
    OK(denizen_world_resurrect(world, dummy));
    CHECK(someone(world, dummy).is_alive);
}

static void an_order_moves_an_npc_whose_pose_follows(DenizenWorld *world) {
    DenizenId dummy = spawn(world, "dummy", 0, 0);
    uint64_t order;
    OK(denizen_world_order(world, dummy, DESC(DenizenOrderDesc, .point = {6, 0, 0}, .stays = true), &order));
    run(world, 20);
    const DenizenPose *poses;
    size_t count;
    OK(denizen_world_poses(world, sizeof *poses, &poses, &count));
    CHECK(count == 1 && poses->id == dummy && poses->position.x > 1 && poses->velocity.x > 3);

    const DenizenEvent *ended = await(world, DENIZEN_EVENT_KIND_ORDER_ENDED);
    CHECK(detail(ended, "order").id == order);
    SAME_TEXT(detail(ended, "outcome").text, "done");
    // Other reads and steps have not ended the loan.
    SAME_TEXT(poses->clip.name, "run");
    CHECK(is_near(someone(world, dummy).position, AT(6, 0, 0), 0.5f));
    SAME_TEXT(someone(world, dummy).layer, "order");
    OK(denizen_world_hold(world, dummy));
    SAME_TEXT(someone(world, dummy).layer, "held");
    OK(denizen_world_release(world, dummy));
    SAME_TEXT(someone(world, dummy).layer, "own");
}

static void the_game_moves_a_body(DenizenWorld *world) {
    DenizenId puppet = spawn(world, "puppet", 0, 0);
    OK(denizen_world_order(world, puppet, DESC(DenizenOrderDesc, .point = {3, 0, 0}), NULL));
    for (int tick = 0; tick < 60; tick++) {
        run(world, 1);
        DenizenSomeone body = someone(world, puppet);
        DenizenVec3 at = {body.position.x + body.velocity.x / 30, 0, body.position.z + body.velocity.z / 30};
        OK(denizen_world_report_body(world, puppet, at));
    }
    CHECK(is_near(someone(world, puppet).position, AT(3, 0, 0), 0.5f));
}

static void threat_is_set_and_read(DenizenWorld *world) {
    DenizenId witch = spawn(world, "witch", 0, 0), tank = add_player(world, 3, 0), rogue = add_player(world, 0, 3);
    const DenizenThreat *threats;
    size_t count;
    OK(denizen_world_add_threat(world, witch, rogue, 40));
    OK(denizen_world_threats(world, witch, sizeof *threats, &threats, &count));
    CHECK(count == 1 && threats->about == rogue && threats->amount == 40);
    OK(denizen_world_taunt(world, witch, tank, 3));
    run(world, 5);
    CHECK(someone(world, witch).enemy == tank);
    OK(denizen_world_clear_threat(world, witch));
    OK(denizen_world_threats(world, witch, sizeof *threats, &threats, &count));
    CHECK(count == 0);
}

static void variables_and_conditions_are_set_and_read(DenizenWorld *world) {
    DenizenField word = {"word", {.kind = DENIZEN_VALUE_KIND_TEXT, .text = "bye"}};
    DenizenId dummy;
    DenizenValue value;
    OK(denizen_world_spawn(world, DESC(DenizenSpawnDesc, .kind = "dummy", .vars = &word, .var_count = 1), &dummy));
    OK(denizen_world_var(world, dummy, "word", &value));
    SAME_TEXT(value.text, "bye");

    bool is_cheerful;
    run(world, 5);
    OK(denizen_world_condition(world, dummy, "cheerful", &is_cheerful));
    CHECK(!is_cheerful);
    OK(denizen_world_set_var(world, dummy, "mood", &(DenizenValue){.kind = DENIZEN_VALUE_KIND_NUMBER, .number = 9}));
    run(world, 5);
    OK(denizen_world_condition(world, dummy, "cheerful", &is_cheerful));
    CHECK(is_cheerful);

    const DenizenField *vars;
    const DenizenName *held;
    size_t count, cheerful = 0;
    OK(denizen_world_vars(world, dummy, &vars, &count));
    CHECK(count == 4 && is_near(denizen_field(vars, count, "post").point, AT(1, 2, 3), 0));
    OK(denizen_world_conditions(world, dummy, &held, &count));
    while (count--) {
        cheerful += strcmp(held[count].text, "cheerful") == 0;
    }
    CHECK(cheerful == 1);

    OK(denizen_world_signal(world, dummy, "alarm"));
    SAME_TEXT(detail(await(world, DENIZEN_EVENT_KIND_STATE), "to").text, "alarmed");
    OK(denizen_world_set_state(world, dummy, "calm"));
    run(world, 5);
    SAME_TEXT(someone(world, dummy).state, "calm");
}

static DenizenRequest next_request(DenizenWorld *world) {
    const DenizenRequest *requests = NULL;
    size_t count = 0;
    for (int tick = 0; tick < 10 && count == 0; tick++) {
        run(world, 1);
        OK(denizen_world_requests(world, sizeof *requests, &requests, &count));
    }
    CHECK(count == 1);
    return *requests;
}

static void the_game_carries_out_a_task(DenizenWorld *world) {
    const char *failures[] = {NULL, "dropped one"}, *stops[] = {"done", "failed"}, *states[] = {"proud", "sorry"};
    for (int index = 0; index < 2; index++) {
        DenizenId juggler = spawn(world, "juggler", 3.0f * index, 0);
        DenizenRequest start = next_request(world);
        CHECK(start.is_start && start.id.npc == juggler);
        CHECK(denizen_field(start.arguments, start.argument_count, "balls").number == 3);
        SAME_TEXT(start.task, "juggle");
        OK(denizen_world_answer(world, start.id, failures[index]));
        SAME_TEXT(next_request(world).stop_reason, stops[index]);
        SAME_TEXT(someone(world, juggler).state, states[index]);
    }
}

static void an_npc_that_is_removed_mid_task_stops_it(DenizenWorld *world) {
    DenizenId juggler = spawn(world, "juggler", 0, 0);
    DenizenTaskId task = next_request(world).id;
    OK(denizen_world_remove(world, juggler));
    SAME_TEXT(next_request(world).stop_reason, "removed");
    REFUSED(denizen_world_answer(world, task, NULL), STALE_ID, "");
}

static void see_nothing(void *world, DenizenSightLine *lines, size_t count) {
    REFUSED(denizen_world_step(world), BUSY, "in use");
    while (count--) {
        lines[count].answer = DENIZEN_SIGHT_BLOCKED;
    }
}

static void deal_this_much(void *amount, DenizenBlow *blows, size_t count) {
    while (count--) {
        blows[count].amount = *(float *)amount;
        blows[count].group = DENIZEN_HIT_GROUP_CHEST;
    }
}

static void the_game_decides_sight_and_damage(DenizenWorld *world) {
    DenizenId archer = spawn(world, "archer", 0, 0), player = add_player(world, 6, 0);
    OK(denizen_world_set_rules(world, DESC(DenizenRules, .context = world, .see = see_nothing,
                                           .line_size = sizeof(DenizenSightLine))));
    run(world, 30);
    CHECK(someone(world, archer).enemy == 0);

    float amount = 33;
    const DenizenProjectile *darts;
    size_t count;
    OK(denizen_world_set_rules(world, DESC(DenizenRules, .context = &amount, .damage = deal_this_much,
                                           .blow_size = sizeof(DenizenBlow))));
    await(world, DENIZEN_EVENT_KIND_LAUNCHED);
    OK(denizen_world_projectiles(world, sizeof *darts, &darts, &count));
    CHECK(count == 1 && darts->velocity.x > 9);
    SAME_TEXT(darts->weapon, "dart");
    await(world, DENIZEN_EVENT_KIND_DAMAGED);
    CHECK(someone(world, player).health == 67);

    amount = NAN;
    spawn(world, "archer", 0, 2);
    await(world, DENIZEN_EVENT_KIND_LAUNCHED);
    run(world, 40);
    CHECK(isfinite(someone(world, player).health));
}

const Test play_tests[] = {
    an_actor_is_added_and_moved,
    a_sound_alerts_a_monster,
    damage_hurts_and_kills,
    an_order_moves_an_npc_whose_pose_follows,
    the_game_moves_a_body,
    threat_is_set_and_read,
    variables_and_conditions_are_set_and_read,
    the_game_carries_out_a_task,
    an_npc_that_is_removed_mid_task_stops_it,
    the_game_decides_sight_and_damage,
    NULL,
};
