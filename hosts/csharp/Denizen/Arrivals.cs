using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using static Denizen.Native;

namespace Denizen
{
    /// <summary>A character that the game runs. A property that is left alone has its default.</summary>
    public sealed class Actor
    {
        public string? Name { get; set; }
        /// <summary>By default it is a player. With a faction it is none.</summary>
        public string? Faction { get; set; }
        /// <summary>A number of the game's choosing, which is saved.</summary>
        public ulong Key { get; set; }
        /// <summary>Of its feet.</summary>
        public Vector3 Position { get; set; }
        public float Yaw { get; set; }
        /// <summary>100 by default.</summary>
        public float Health { get; set; }
        /// <summary>Give both this and the height, or neither. By default it has the level's usual body.</summary>
        public float Radius { get; set; }
        public float Height { get; set; }
        /// <summary>1 by default.</summary>
        public int Level { get; set; }

        internal unsafe DenizenActorDesc Describe(Texts texts) => new DenizenActorDesc
        {
            size = SizeOf<DenizenActorDesc>(), name = texts.Hold(Name), faction = texts.Hold(Faction), key = Key,
            position = Position, yaw = Yaw, health = Health, radius = Radius, height = Height, level = (uint)Level,
        };
    }

    /// <summary>An NPC to add. A property that is left alone is as its kind has it.</summary>
    public sealed class Spawn
    {
        /// <param name="kind">A kind's name or classname.</param>
        public Spawn(string kind) => Kind = kind;

        public string Kind { get; }
        public string? Name { get; set; }
        public string? Faction { get; set; }
        public string? Squad { get; set; }
        /// <summary>A number of the game's choosing, which is saved.</summary>
        public ulong Key { get; set; }
        /// <summary>Of its feet.</summary>
        public Vector3 Position { get; set; }
        public float Yaw { get; set; }
        public float Health { get; set; }
        /// <summary>How far from home a mob roams.</summary>
        public float Wander { get; set; }
        public int Level { get; set; }
        /// <summary>Its visibility mask: 1 by default. Two whose masks share no bit do not meet.</summary>
        public uint Phases { get; set; }
        /// <summary>Its own first values for some of its kind's variables.</summary>
        public IDictionary<string, Value> Vars { get; } = new Dictionary<string, Value>();

        internal unsafe DenizenField[] DescribeVars(Texts texts) =>
            Vars.Select(it => new DenizenField { name = texts.Hold(it.Key),
                value = it.Value.Describe(texts) }).ToArray();

        internal unsafe DenizenSpawnDesc Describe(Texts texts, DenizenField* vars) => new DenizenSpawnDesc
        {
            size = SizeOf<DenizenSpawnDesc>(), kind = texts.Hold(Kind), name = texts.Hold(Name),
            faction = texts.Hold(Faction), squad = texts.Hold(Squad), vars = vars, var_count = (nuint)Vars.Count,
            key = Key, position = Position, yaw = Yaw, health = Health, wander = Wander, level = (uint)Level,
            phases = Phases,
        };
    }

    public sealed unsafe partial class World
    {
        /// <summary>Adds an actor. It stays where it is put until it is moved.</summary>
        public Id AddActor(Actor actor)
        {
            using var texts = new Texts();
            var desc = actor.Describe(texts);
            ulong id;
            Check(denizen_world_add_actor(Handle, &desc, &id));
            return new Id(id);
        }

        /// <summary>Adds a player named "player" at the level's player start, which it must have.</summary>
        public Id AddPlayer()
        {
            ulong id;
            Check(denizen_world_add_player(Handle, &id));
            return new Id(id);
        }

        /// <summary>Adds an NPC. One that is put above the floor falls to it.</summary>
        public Id Spawn(Spawn spawn)
        {
            using var texts = new Texts();
            fixed (DenizenField* vars = spawn.DescribeVars(texts))
            {
                var desc = spawn.Describe(texts, vars);
                ulong id;
                Check(denizen_world_spawn(Handle, &desc, &id));
                return new Id(id);
            }
        }

        /// <summary>Adds a point that spawns now, and again within this range after each NPC dies or leaves.</summary>
        public SpawnPointId AddSpawnPoint(Spawn spawn, float leastSeconds, float mostSeconds)
        {
            using var texts = new Texts();
            fixed (DenizenField* vars = spawn.DescribeVars(texts))
            {
                var desc = spawn.Describe(texts, vars);
                ulong point;
                Check(denizen_world_add_spawn_point(Handle, &desc, leastSeconds, mostSeconds, &point));
                return new SpawnPointId(point);
            }
        }

        /// <summary>Off, its NPC lives on and does not come back.</summary>
        public void SetPointActive(SpawnPointId point, bool isActive) =>
            Check(denizen_world_set_point_active(Handle, point.Number, isActive));

        /// <summary>On, a pool fills at once. Off, its timers are cancelled and its NPCs live on.</summary>
        public void SetPoolActive(string pool, bool isActive) =>
            Check(denizen_world_set_pool_active(Handle, pool, isActive));

        /// <summary>Takes an NPC or an actor out of the world.</summary>
        public void Remove(Id id) => Check(denizen_world_remove(Handle, id.Number));
    }
}
