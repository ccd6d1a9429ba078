type BuiltNode = { __node: true }
type BuiltCondition = { __condition: true }
type Branch = { __branch: true }
type State = { __state: true }
type Exit = { __exit: true }
type Kind = { __kind: true }
type Spawn = { __spawn: true }
type Pool = { __pool: true }
type Scene = { __scene: true }
type Spot = { __spot: true }

export type Feeling = "ally" | "neutral" | "fear" | "dislike" | "hate" | "nemesis"
export type Point = vector | { number }
type List = { any }
type Record = { [string]: any }
type Value = boolean | number | string | Point | List | Record
type Names = string | { string }
type Stimulus = "combat" | "world" | "player" | "danger" | "carcass" | "meat" | "garbage"
type ByDifficulty = number | { easy: number, normal: number, hard: number }

type PathOptions = {
    step_height: number?, max_climb: number?, max_drop: number?, max_jump: number?, max_distance: number?,
    partial: boolean?, shortest: boolean?, ladders: boolean?, doors: boolean?,
    area_costs: { [string]: number }?, avoid: Names?,
}
type Path = {
    status: "complete" | "partial" | "none", reason: string?, length: number,
    points: { { position: vector, link: string? } },
}

declare extern type Someone with
    id: number
    exists: boolean
    name: string?
    key: string
    kind: string?
    faction: string
    is_player: boolean
    is_alive: boolean
    health: number
    full_health: number
    position: vector
    true_position: vector
    is_sensed: boolean
    eyes: vector
    velocity: vector
    yaw: number
    radius: number
    height: number
    level: number
    phases: number
    auras: { string }
    is_stunned: boolean
    is_evading: boolean
    is_attackable: boolean
    is_unseen: boolean
    is_crouched: boolean
    activity: string?
    aim: vector?
    aiming_at: Someone?
    function stat(self, name: string): number
    function has_aura(self, name: string): boolean
end

export type Place = Point | Someone | string
type Query = PathOptions & { from: Place? }
type Who = Someone | number
type Range = number | { number }

type Aura = {
    seconds: number?, times: { [string]: number }?, plus: { [string]: number }?, damage: number?, heal: number?,
    stun: boolean?, immunity: boolean?, breaks_on_damage: boolean?,
}
type Timing = { after: number?, every: number?, spread: number?, group: string? }
type Formation = {
    leader: Who, distance: number, angle: number?, follows: boolean?, assists: boolean?, evades_together: boolean?,
}
export type Order = {
    move_to: Place?, approach: Who?, in_front_of: Who?, behind: Who?, idle: number?, perform: string?,
    range: Range?, angle: number?, speed: number?, paths: PathOptions?, timeout: number?, stay: boolean?,
    on_done: string?, otherwise: string?, args: Record?, enter: string?, scene: boolean?,
}

type Nearby = {
    within: number?, around: Place?, kind: string?, name: string?, faction: string?, group: string?,
    seen: boolean?, players: boolean?, hostile: boolean?, dead: boolean?, most: number?,
}
type Summons = {
    count: number?, lifetime: number?, at: Place?, from: number?, to: number?, hidden_from: "players"?,
    free: boolean?, faction: string?, group: string?, into: string?, vars: Record?,
}
type Landmark = {
    position: vector, yaw: number, openness: number?, is_open: boolean?, is_locked: boolean?,
    is_running: boolean?, is_solid: boolean?, is_enabled: boolean?,
}

declare extern type Me extends Someone with
    vars: { [string]: any }
    shared: { [string]: any }
    args: { [string]: any }
    hour: number
    day: number
    group: string?
    partner: Someone?
    at_spot: boolean
    time: number
    task_time: number
    difficulty: "easy" | "normal" | "hard"
    enemy: Someone?
    leader: Someone?
    closest_player: Someone?
    state: string?
    home: vector
    is_fighting: boolean
    casting: string?
    function random(self, first: number?, last: number?): number
    function is(self, condition: string): boolean
    function other(self, id: number): Someone?
    function distance_to(self, place: Place): number
    function has_clear_line(self, place: Place): boolean
    function go_to(self, goal: Place, within: (number | { within: number?, speed: number?, gait: ("walk" | "run")? })?): ()
    function journey(self): (boolean | "running", string?)
    function halt(self): ()
    function face(self, place: Place): ()
    function signal(self, name: string): ()
    function damage(self, target: Someone | number, amount: number): ()
    function knock(self, target: Someone | number, velocity: Point): ()
    function attack(self, weapon: string): boolean
    function shoot(self, weapon: string): boolean
    function reload(self): ()
    function heal(self, target: Someone | number, amount: number): ()
    function emit(self, sort: Stimulus, radius: number, seconds: number?, place: Place?): ()
    function set_body_group(self, name: string, choice: number): ()
    function effect(self, name: string, place: Place, direction: Point?): ()
    function decal(self, name: string, place: Place, normal: Point): ()
    function squad_mates(self): { Someone }
    function attachment(self, name: string): vector
    function sound(self, name: string): ()
    function send(self, target: string, input: string?, parameter: (string | number | boolean)?): ()
    function message(self, name: string, value: (Value | Someone)?): ()
    function remove(self): ()
    function path_to(self, goal: Place, options: Query?): Path
    function can_walk_straight(self, goal: Place, options: Query?): boolean
    function nearest_point(self, place: Place, options: Query?): vector?
    function random_point(self, distance: number, options: Query?): vector?
    function best_position(self, search: { within: number, [number]: any }, options: Query?): vector?
    function threat(self, who: Who): number?
    function threats(self): { Someone }
    function add_threat(self, who: Who, amount: number): ()
    function clear_threat(self): ()
    function reset_threat(self): ()
    function feeling(self, who: Someone): Feeling
    function set_standing(self, who: Someone, feeling: Feeling, faction: string?): ()
    function set_attackable(self, is_attackable: boolean): ()
    function set_unseen(self, is_unseen: boolean): ()
    function set_game_event(self, name: string, is_on: boolean): ()
    function call_for_help(self, radius: number?): ()
    function cast(self, ability: string, target: Who?): (boolean, string?)
    function trigger(self, ability: string, target: Who?): boolean
    function apply_aura(self, who: Who, name: string, aura: Aura?): ()
    function remove_aura(self, who: Who, name: string): ()
    function set_stat(self, name: string, value: number): ()
    function summon(self, kind: string, count: (number | Summons)?, lifetime: number?): ()
    function nearby(self, query: Nearby?): { Someone }
    function players(self): { Someone }
    function where(self, target: string): vector?
    function who(self, target: string): Someone?
    function sees(self, target: Place): boolean
    function entity(self, name: string): Landmark
    function free_spots(self, tag: string, within: number?): { vector }
    function group_mates(self): { Someone }
    function set_group(self, name: string?): ()
    function tell(self, target: Who, message: string, arguments: Record?): ()
    function tell_group(self, message: string, arguments: Record?): boolean
    function bark(self, concept: string, facts: Record?, listener: Who?): ()
    function bark_now(self, concept: string, facts: Record?, listener: Who?): ()
    function cheat_death(self): ()
    function say(self, line: string): ()
    function yell(self, line: string): ()
    function set_state(self, state: string): ()
    function set_default_state(self, state: string): ()
    function start_timer(self, name: string, timing: number | Timing): ()
    function cancel_timers(self, name: string): ()
    function delay_timers(self, name: string, seconds: number): ()
    function set_leader(self, leader: Who?): ()
    function followers(self): { Someone }
    function set_faction(self, faction: string): ()
    function set_home(self, home: Place, wander: number?): ()
    function set_waypoints(self, waypoints: { Place | { at: Place, pause: number? } }): ()
    function pause_route(self): ()
    function resume_route(self): ()
    function set_formation(self, formation: Formation?): ()
    function order(self, first: Order | Who, order: Order?): ()
end

type Action = (me: Me) -> ...any
-- The arguments of stock tasks and conditions. For a number, text is a variable's name.
type Amount = number | string | Action
type Switch = boolean | Action
type Word = string | Action
type Target = string | Point | Action
export type Node = BuiltNode | string | Action
export type Condition = BuiltCondition | string | Action
-- Nodes, or one list of them. The checker would refuse ordinary lists if it were told that.
type Group = (...any) -> BuiltNode
type Choice = ({ Branch | Node }) -> BuiltNode

type Clip = number | {
    seconds: number?, activity: string?, weight: number?, loop: boolean?, speed: number?, rate: number?,
    events: { [string]: number | { number } }?, points: { [string]: { Point } }?,
}
export type Weapon = {
    melee: number?, blade: { string }?, hitscan: number?, projectile: number?, grenade: number?, blast: number?,
    damage: ByDifficulty?, per_second: boolean?, damage_type: string?, push: Point?, punch: { number }?,
    radius: number?, offset: Point?, muzzle: string?, spread: number?, pellets: number?, water_speed: number?,
    lifetime: number?, sticks: boolean?, friendly_fire: boolean?, noise: number?, ammo: string?, model: string?, sound: string?,
    hit_sound: string?, miss_sound: string?, effect: string?, decal: string?, on_touch: string?,
}
type Attack = { from: number?, to: number?, cone: number?, cooldown: number?, needs: Condition?, blade: string? }
type Sound = string | {
    channel: string?, volume: number?, attenuation: number?, throttle: number?,
    heard_as: Stimulus?, radius: number?, [number]: string,
}
type Effect = {
    sprite: string, count: number?, speed: { number }?, velocity: { Point }?,
    alpha: { number }?, fade: number?, size: { number }?, life: number?,
}
type Threat = {
    aggro: number?, least_aggro: number?, most_aggro: number?, aggro_per_level: number?, passive: boolean?,
    melee_margin: number?, ranged_margin: number?, melee_reach: number?, help_radius: number?, help_delay: number?,
    leash: number?, leash_quiet: number?, patience: number?, longest_evade: number?,
}
type Ability = {
    aim: ("enemy" | "self" | "friend")?, range: Range?, cast_time: number?, pulses: number?, cooldown: number?,
    cost: { [string]: number }?, needs: Condition?, manual: boolean?, breaks_on_damage: boolean?, clip: string?,
    damage: number?, damage_type: string?, heal: number?, threat: number?, taunt: number?, radius: number?,
    lingers: number?, every: number?,
    auras: { [string]: Aura }?, summons: { [string]: number | { count: number?, lifetime: number? } }?,
    on_land: (string | Action)?,
}
type Timer = number | { after: number?, every: number?, spread: number?, group: string?, [number]: Node }

type KindKeys = {
    group: string?, shared: { [string]: any }?, barks: { [string]: any }?,
    extends: string?, classname: Names?, faction: string?, health: ByDifficulty?,
    speed: number?, acceleration: number?, turn_speed: number?, memory: number?, think_rate: number?,
    locomotion: ("walk" | "fly" | "swim" | "fixed")?, host_driven: boolean?,
    body: { radius: number?, height: number?, eye_height: number?, from_model: boolean? }?,
    sight: { range: number?, cone: number? }?,
    walk_speed: number?, hearing: number?, through_walls: number?, hears: (Stimulus | { Stimulus })?,
    awareness: { notice: number, forget: number }?, notices_corpses: boolean?, squads: boolean?, talks: boolean?,
    blood: ({ number } | false)?, damage_scales: { [string]: number }?, hit_groups: { [string]: number }?,
    model: (string | { metres_per_unit: number?, [number]: string })?, body_groups: { [string]: number }?,
    clips: { [string]: Clip }?, events: { [string | number]: string }?, host_events: Names?,
    attachments: { [string]: { bone: string, offset: Point? } }?,
    weapons: { [string]: Weapon }?, attacks: { [string]: Attack }?,
    sounds: { [string]: Sound }?, effects: { [string]: Effect }?,
    assets: { sounds: Names?, models: Names?, sprites: Names?, decals: Names? }?,
    formerly: Names?, vars_formerly: { [string]: Names }?,
    paths: PathOptions?, vars: { [string]: any }?, signals: Names?, host_tasks: Names?,
    conditions: { [string]: Condition }?, parts: { [string]: Node }?, states: { [string]: Node }?,
    on: { [string]: Action }?, also_on: { [string]: Action }?, brain: Node?,
    threat: (true | Threat)?, rank: ("normal" | "rare" | "elite" | "boss")?, level: number?, corpse_time: number?,
    attackable: boolean?, unseen: boolean?,
    wander: number?, default_state: string?, stats: { [string]: number }?, abilities: { [string]: Ability }?,
    at_health: { [number]: Node }?, timers: { [string]: Timer }?,
    [string]: any,
}

type SpawnKeys = {
    at: Point, facing: number?, name: string?, key: (number | string)?, object: boolean?,
    level: number?, health: number?, faction: string?, phases: number?, squad: string?, group: string?, wander: number?,
    waypoints: { Point | { at: Point, pause: number? } }?, default_state: string?, on_spawn: string?,
    lifetime: number?, stats: { [string]: number }?, vars: { [string]: any }?,
    respawn: (number | { number } | "never")?, weight: number?, autospawn: boolean?, pool: string?,
    linked_to: (number | string)?, chance: number?, during: string?, attackable: boolean?, unseen: boolean?,
    formation: {
        leader: number | string, distance: number?, angle: number?, follows: boolean?, assists: boolean?,
        evades_together: boolean?,
    }?,
}
type PoolKeys = {
    cap: number?, parent: string?, weight: number?, group: boolean?, active: boolean?, chance: number?, during: string?,
    [number]: Spawn | Pool,
}
type Wire = {
    on: string, target: string, input: string, parameter: (string | number)?, delay: number?, times: number?,
}
type SceneKeys = {
    actor: string, at: Point?, facing: number?, radius: number?, parent: string?,
    move: ("stay" | "walk" | "run" | "custom" | "teleport" | "turn")?, move_clip: string?,
    deadline: number?, fallback: ("fail" | "retry" | "teleport")?,
    idle: string?, entry: string?, action: string?, post_idle: string?, repeat_for: number?, next: string?,
    wires: { Wire }?,
    start_on_spawn: boolean?, play_on_spawn: boolean?, loop_action: boolean?, loop_post_idle: boolean?,
    sync_post_idles: boolean?, repeatable: boolean?, leave_corpse: boolean?, no_interruptions: boolean?,
    override_ai: boolean?, stay_on_mark: boolean?, priority: boolean?, search_cyclically: boolean?,
    no_complaints: boolean?, allow_death: boolean?, allow_speech: boolean?, ignore_gravity: boolean?,
    no_collisions: boolean?, cancel_on_player_death: boolean?, pick_first: boolean?, cancel_at_once: boolean?,
    end_after_action: boolean?, defer_death: boolean?, as_in_source: boolean?,
}

type SpotKeys = {
    at: Point, facing: number?, name: string?, tags: Names?, slots: number?, ring: number?,
    entry: string?, action: string?, exit: string?, seconds: Range?, rest: number?, owner: string?, enabled: boolean?,
}

declare list: (items: { any }?) -> { any }
declare director: (name: string) -> (KindKeys) -> Kind
declare spot: (tag: string) -> (SpotKeys) -> Spot
declare routine: (hours: { [number]: any }) -> BuiltNode
declare npc: (name: string) -> (KindKeys) -> Kind
declare spawn: (kind: string) -> (SpawnKeys) -> Spawn
declare pool: (name: string) -> (PoolKeys) -> Pool
declare scene: (name: string) -> (SceneKeys) -> Scene
declare sequence: Group
declare parallel: Group
declare race: Group
declare attempt: Group
declare forever: Group
declare times: (count: number, ...Node) -> BuiltNode
declare guard: (condition: Condition, ...Node) -> BuiltNode
declare wait_until: (condition: Condition) -> BuiltNode
declare choose: Choice
declare one_of: Choice
declare best_of: Choice
declare when: (condition: Condition, ...Node) -> Branch
declare otherwise: (...Node) -> Branch
declare weight: (weight: number | (me: Me) -> number, option: Branch | Node) -> Branch
declare pick: (choice: (me: Me) -> string) -> BuiltNode
declare machine: ({ State }) -> BuiltNode
declare state: (name: string) -> ({
    on_done: string?, on_fail: string?, peaceful: boolean?, [number]: Node | Exit,
}) -> State
declare on: (condition: Condition, state: string) -> Exit
declare after_job: (condition: Condition, state: string) -> Exit
declare schedule: (name: string) -> ({
    interrupts: { Condition }?, hears: (Stimulus | { Stimulus })?, on_fail: Node?, [number]: Node,
}) -> BuiltNode
declare task: ({ start: Action?, update: Action?, stop: ((me: Me, reason: string) -> ())? }) -> BuiltNode
declare use: (name: string, arguments: Record?) -> BuiltNode
declare inherited: BuiltNode & BuiltCondition & ((Record) -> BuiltNode)
declare all: ({ Condition }) -> BuiltCondition
declare any: ({ Condition }) -> BuiltCondition
declare no: (condition: Condition) -> BuiltCondition
declare has: (name: string) -> BuiltCondition
declare can: (name: string) -> BuiltCondition
declare units: (count: number) -> number
declare yards: (count: number) -> number
