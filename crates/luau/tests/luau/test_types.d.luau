-- The rest is for files in `tests`, where points and lengths are in the level file's own units and axes.

type Style = "stand" | "run_away" | "circle" | "kite" | "peek" | "perch" | "block" | "lead" | "snipe"
type FindingSort =
    "idle_under_fire" | "never_closes" | "cannot_land" | "friend_hit" | "blind" | "dithering" | "false_cover" | "stuck"
    | "out_of_level" | "follower_lost" | "follower_in_the_way" | "safe_spot"
type Whereabouts = Point | Subject | string
export type Subject = {
    id: number, present: boolean, alive: boolean, name: string?, kind: string?, faction: string,
    health: number, full_health: number, position: vector, eyes: vector, velocity: vector, yaw: number,
    height: number, state: string, doing: string, reason: string, control: string, enemy: Subject?,
    leader: Subject?, master: Subject?, goal: vector?, casting: string?, dormant: boolean, group: string?, crouched: boolean, spot: string?,
    clip: string?, clip_rate: number?, upper_clip: string?,
    is_doing: (self: Subject, name: string) -> boolean,
    has_aura: (self: Subject, name: string) -> boolean,
    stat: (self: Subject, name: string) -> number,
    var: (self: Subject, name: string) -> any,
    shared: (self: Subject, name: string) -> any,
    body_group: (self: Subject, name: string) -> number,
    damage: (self: Subject, amount: number, by: Subject?) -> (),
    set_health: (self: Subject, health: number) -> (),
    set_var: (self: Subject, name: string, value: (Value | Subject)?) -> (),
    set_state: (self: Subject, state: string) -> (),
    signal: (self: Subject, name: string) -> (),
    teleport: (self: Subject, to: Whereabouts) -> (),
    send_to: (self: Subject, to: Whereabouts) -> (),
    use: (self: Subject, npc: Subject) -> (),
    hold: (self: Subject) -> (),
    release: (self: Subject) -> (),
    remove: (self: Subject) -> (),
    walk_to: (self: Subject, to: Whereabouts, speed: number?) -> (),
    head_for: (self: Subject, to: Whereabouts, speed: number?) -> (),
    stop: (self: Subject) -> (),
    is_moving: (self: Subject) -> boolean,
    jump: (self: Subject) -> (),
    face: (self: Subject, point: Whereabouts?) -> (),
    attack: (self: Subject, target: Subject, damage: number?) -> boolean,
    play: (self: Subject, style: Style, opponent: Subject) -> (),
}
type Expectation = {
    to_be: (wanted: any) -> (),
    not_to_be: (other: any) -> (),
    to_be_above: (bound: number) -> (),
    to_be_below: (bound: number) -> (),
    to_be_at_least: (bound: number) -> (),
    to_be_at_most: (bound: number) -> (),
    to_be_between: (least: number, most: number) -> (),
    to_be_near: (wanted: number | Point, margin: number) -> (),
    to_contain: (part: any) -> (),
}
type EventSort =
    "spawned" | "damaged" | "healed" | "died" | "resurrected" | "removed" | "state" | "schedule" | "control"
    | "order_ended" | "enemy" | "sound" | "speech" | "effect" | "decal" | "animation" | "shot" | "launched" | "blast"
    | "cast_began" | "cast_landed" | "cast_failed" | "aura_began" | "aura_ended" | "dormancy" | "picked_up"
    | "link_began" | "link_ended" | "landed" | "stuck" | "door_requested" | "door" | "object" | "scene"
    | "stand_in" | "sleep" | "output" | "input" | "message" | "fault" | "spot" | "game_event" | "ground_effect"
type Happening = { who: Subject?, name: string?, time: number, [string]: any }
type HostObject = { id: number, class: string, position: vector }
type Finding = { sort: FindingSort, who: Subject, time: number, seconds: number, position: vector, reason: string }
export type TestOptions = {
    arena: { any }?, tick_rates: { number }?, seed: number?, allow_faults: boolean?,
    referee: boolean?, allow_findings: { FindingSort }?,
}
type PlaceKeys = {
    at: Point, facing: number?, name: string?, level: number?, health: number?, faction: string?, squad: string?, group: string?,
    waypoints: { Point | { at: Point, pause: number? } }?, default_state: string?, attackable: boolean?, unseen: boolean?,
    stats: { [string]: number }?, vars: { [string]: any }?,
}

declare test: (name: string, options: TestOptions | () -> (), body: (() -> ())?) -> ()
declare place: (kind: string) -> (PlaceKeys) -> Subject
declare place_player: ({ at: Point, facing: number?, name: string?, health: number? }) -> Subject
declare place_item: (class: string, at: Whereabouts) -> ()
declare launch: (kind: string, weapon: string, from: Whereabouts, at: Whereabouts) -> ()
declare take_object: (object: HostObject) -> ()
declare host: { [string]: (...any) -> () }
declare console: (commands: string) -> string
declare console_file: (path: string) -> string
declare run: (seconds: number) -> ()
declare run_until: (what: string, seconds: number, condition: () -> any) -> number
declare each_tick: (action: () -> ()) -> () -> ()
declare expect: (value: any, what: string?) -> Expectation
declare expect_never: (what: string, condition: () -> any) -> () -> ()
declare the: (name: string) -> Subject
declare everyone: ({ name: string?, kind: string? }?) -> { Subject }
declare items: () -> { { class: string, position: vector } }
declare objects: () -> { HostObject }
declare events: (sort: EventSort, fields: { [string]: any }?) -> { Happening }
declare count: (sort: EventSort, fields: { [string]: any }?) -> number
declare findings: (sort: FindingSort?) -> { Finding }
declare times_said: (words: string) -> number
declare place_spot: (tag: string, keys: SpotKeys) -> ()
declare hour: () -> number
declare time: () -> number
declare tick_rate: () -> number
declare metres: (count: number) -> number
declare distance: (from: Whereabouts, to: Whereabouts) -> number
declare has_clear_line: (from: Whereabouts, to: Whereabouts) -> boolean
declare trace: (from: Whereabouts, to: Whereabouts) -> vector?
