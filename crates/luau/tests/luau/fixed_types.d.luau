type BuiltNode = { __node: true }
type BuiltCondition = { __condition: true }
type Branch = { __branch: true }
type State = { __state: true }
type Exit = { __exit: true }
type Kind = { __kind: true }
type Spawn = { __spawn: true }
type Pool = { __pool: true }

type Point = vector | { number }
type Value = boolean | number | string | Point
type Target = string | Point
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
    eyes: vector
    velocity: vector
    yaw: number
    radius: number
    height: number
end

type Place = Point | Someone
type Query = PathOptions & { from: Place? }

declare extern type Me extends Someone with
    vars: { [string]: any }
    args: { [string]: any }
    time: number
    task_time: number
    difficulty: "easy" | "normal" | "hard"
    enemy: Someone?
    leader: Someone?
    closest_player: Someone?
    function random(self, first: number?, last: number?): number
    function is(self, condition: string): boolean
    function other(self, id: number): Someone?
    function distance_to(self, place: Place): number
    function has_clear_line(self, place: Place): boolean
    function go_to(self, goal: Place, within: number?): ()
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
    function message(self, name: string, value: (Value | Someone)?): ()
    function remove(self): ()
    function path_to(self, goal: Place, options: Query?): Path
    function can_walk_straight(self, goal: Place, options: Query?): boolean
    function nearest_point(self, place: Place, options: Query?): vector?
    function random_point(self, distance: number, options: Query?): vector?
    function best_position(self, search: { within: number, [number]: any }, options: Query?): vector?
end

type Action = (me: Me) -> ...any
type Node = BuiltNode | string | Action
type Condition = BuiltCondition | string | Action
type Group = (({ Node }) -> BuiltNode) & ((...Node) -> BuiltNode)
type Choice = ({ Branch | Node }) -> BuiltNode

type Clip = number | {
    seconds: number?, activity: string?, weight: number?, loop: boolean?, speed: number?, rate: number?,
    events: { [string]: number | { number } }?, points: { [string]: { Point } }?,
}
type Weapon = {
    melee: number?, blade: { string }?, hitscan: number?, projectile: number?, grenade: number?, blast: number?,
    damage: ByDifficulty?, per_second: boolean?, damage_type: string?, push: Point?, punch: { number }?,
    radius: number?, offset: Point?, muzzle: string?, spread: number?, pellets: number?, water_speed: number?,
    lifetime: number?, sticks: boolean?, noise: number?, ammo: string?, model: string?, sound: string?,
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

type KindKeys = {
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
    paths: PathOptions?, vars: { [string]: Value }?, signals: Names?, host_tasks: Names?,
    conditions: { [string]: Condition }?, parts: { [string]: Node }?, states: { [string]: Node }?,
    on: { [string]: Action }?, brain: Node?,
    [string]: any,
}

type SpawnKeys = {
    at: Point, facing: number?, name: string?, key: (number | string)?, object: boolean?,
    level: number?, health: number?, faction: string?, phases: number?, squad: string?, wander: number?,
    waypoints: { Point | { at: Point, pause: number? } }?, default_state: string?, on_spawn: string?,
    lifetime: number?, stats: { [string]: number }?, vars: { [string]: Value }?,
    respawn: (number | { number } | "never")?, weight: number?, autospawn: boolean?, pool: string?,
    linked_to: (number | string)?,
}
type PoolKeys = {
    cap: number?, parent: string?, weight: number?, group: boolean?, active: boolean?, [number]: Spawn | Pool,
}

declare npc: (name: string) -> (KindKeys) -> Kind
declare spawn: (kind: string) -> (SpawnKeys) -> Spawn
declare pool: (name: string) -> (PoolKeys) -> Pool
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
declare state: (name: string) -> ({ on_done: string?, on_fail: string?, [number]: Node | Exit }) -> State
declare on: (condition: Condition, state: string) -> Exit
declare schedule: (name: string) -> ({
    interrupts: { Condition }?, hears: (Stimulus | { Stimulus })?, on_fail: Node?, [number]: Node,
}) -> BuiltNode
declare task: ({ start: Action?, update: Action?, stop: ((me: Me, reason: string) -> ())? }) -> BuiltNode
declare use: (name: string, arguments: { [string]: Value }?) -> BuiltNode
declare inherited: BuiltNode & BuiltCondition & (({ [string]: Value }) -> BuiltNode)
declare all: ({ Condition }) -> BuiltCondition
declare any: ({ Condition }) -> BuiltCondition
declare no: (condition: Condition) -> BuiltCondition
declare has: (name: string) -> BuiltCondition
declare can: (name: string) -> BuiltCondition
declare units: (count: number) -> number
declare yards: (count: number) -> number
