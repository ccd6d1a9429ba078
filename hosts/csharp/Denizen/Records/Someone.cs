using System.Numerics;

namespace Denizen
{
    /// <summary>An NPC or an actor, as of the last tick.</summary>
    public readonly struct Someone
    {
        public Id Id { get; }
        /// <summary>The number that the game gave it.</summary>
        public ulong Key { get; }
        public string Name { get; }
        /// <summary>It is empty for an actor.</summary>
        public string Kind { get; }
        public string Faction { get; }
        /// <summary>That of an NPC's outermost machine.</summary>
        public string State { get; }
        /// <summary>Who is in control of an NPC: own, order, scene, held or dead.</summary>
        public string Layer { get; }
        /// <summary>Why an NPC last changed what it was doing.</summary>
        public string Reason { get; }
        public Id Enemy { get; }
        /// <summary>Of its feet.</summary>
        public Vector3 Position { get; }
        /// <summary>For a host-driven body, the velocity that it wants.</summary>
        public Vector3 Velocity { get; }
        public float Yaw { get; }
        public float Health { get; }
        public float FullHealth { get; }
        public float Radius { get; }
        public float Height { get; }
        public int Level { get; }
        public bool IsAlive { get; }
        public bool IsPlayer { get; }
        public bool IsDormant { get; }

        internal unsafe Someone(in DenizenSomeone lent)
        {
            Id = new Id(lent.id);
            Key = lent.key;
            Name = Lent.Text(lent.name);
            Kind = Lent.Text(lent.kind);
            Faction = Lent.Text(lent.faction);
            State = Lent.Text(lent.state);
            Layer = Lent.Text(lent.layer);
            Reason = Lent.Text(lent.reason);
            Enemy = new Id(lent.enemy);
            Position = lent.position;
            Velocity = lent.velocity;
            Yaw = lent.yaw;
            Health = lent.health;
            FullHealth = lent.full_health;
            Radius = lent.radius;
            Height = lent.height;
            Level = (int)lent.level;
            IsAlive = lent.is_alive;
            IsPlayer = lent.is_player;
            IsDormant = lent.is_dormant;
        }
    }

    internal partial struct DenizenSomeone : ILent<Someone>
    {
        public Someone Copy() => new Someone(this);
    }

    /// <summary>A row of a threat table.</summary>
    public readonly struct Threat
    {
        public Id About { get; }
        public float Amount { get; }

        internal Threat(in DenizenThreat lent)
        {
            About = new Id(lent.about);
            Amount = lent.amount;
        }
    }

    internal partial struct DenizenThreat : ILent<Threat>
    {
        public Threat Copy() => new Threat(this);
    }
}
