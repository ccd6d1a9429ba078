using System;
using System.Numerics;

namespace Denizen
{
    /// <summary>An NPC or an actor in a mirror.</summary>
    public readonly struct Figure
    {
        public Id Id { get; }
        public ulong Key { get; }
        public string Name { get; }
        /// <summary>It is empty for an actor.</summary>
        public string Kind { get; }
        public string Faction { get; }
        public string State { get; }
        /// <summary>Of its feet, to the centimetre.</summary>
        public Vector3 Position { get; }
        public float Yaw { get; }
        public float Scale { get; }
        public float Health { get; }
        public float FullHealth { get; }
        public Clip Clip { get; }
        public Clip Upper { get; }
        /// <summary>Each body group's choice.</summary>
        public ReadOnlyMemory<byte> BodyGroups { get; }

        internal unsafe Figure(in DenizenFigure lent)
        {
            Id = new Id(lent.id);
            Key = lent.key;
            Name = Lent.Text(lent.name);
            Kind = Lent.Text(lent.kind);
            Faction = Lent.Text(lent.faction);
            State = Lent.Text(lent.state);
            Position = lent.position;
            Yaw = lent.yaw;
            Scale = lent.scale;
            Health = lent.health;
            FullHealth = lent.full_health;
            Clip = new Clip(lent.clip);
            Upper = new Clip(lent.upper);
            BodyGroups = Lent.FewBytes(lent.body_groups, lent.body_group_count);
        }
    }

    internal partial struct DenizenFigure : ILent<Figure>
    {
        public Figure Copy() => new Figure(this);
    }

    /// <summary>A solid fixture in a mirror, with the corners of the box round it.</summary>
    public readonly struct Solid
    {
        public FixtureId Fixture { get; }
        public string Name { get; }
        public Vector3 Least { get; }
        public Vector3 Most { get; }

        internal unsafe Solid(in DenizenSolid lent)
        {
            Fixture = new FixtureId(lent.fixture);
            Name = Lent.Text(lent.name);
            Least = lent.least;
            Most = lent.most;
        }
    }

    internal partial struct DenizenSolid : ILent<Solid>
    {
        public Solid Copy() => new Solid(this);
    }
}
