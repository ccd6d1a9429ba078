using System.Collections.Generic;
using System.Numerics;

namespace Denizen
{
    /// <summary>A way from one point to another.</summary>
    public readonly struct Route
    {
        public PathStatus Status { get; }
        /// <summary>Why it does not get there.</summary>
        public string Reason { get; }
        public float Length { get; }
        public IReadOnlyList<PathPoint> Points { get; }

        internal unsafe Route(in DenizenPath lent)
        {
            Status = lent.status;
            Reason = Lent.Text(lent.reason);
            Length = lent.length;
            Points = Lent.ToArray<DenizenPathPoint, PathPoint>(lent.points, lent.point_count);
        }
    }

    /// <summary>A corner of a path.</summary>
    public readonly struct PathPoint
    {
        public Vector3 Position { get; }
        /// <summary>What leads from here to the next point.</summary>
        public Link Link { get; }

        internal PathPoint(in DenizenPathPoint lent)
        {
            Position = lent.position;
            Link = lent.link;
        }
    }

    internal partial struct DenizenPathPoint : ILent<PathPoint>
    {
        public PathPoint Copy() => new PathPoint(this);
    }

    /// <summary>How a door, a platform, a wall, a link or an obstacle stands.</summary>
    public readonly struct Fixture
    {
        public FixtureId Id { get; }
        public string Name { get; }
        public FixtureKind Kind { get; }
        /// <summary>
        /// Turned by the yaw about the origin and then moved by this, its geometry is where it is now.
        /// </summary>
        public Vector3 Offset { get; }
        public float Yaw { get; }
        /// <summary>A door's, from 0, shut, to 1.</summary>
        public float Openness { get; }
        public bool IsLocked { get; }
        /// <summary>A platform runs, a wall is solid or a link can be used.</summary>
        public bool IsEnabled { get; }

        internal unsafe Fixture(in DenizenFixture lent)
        {
            Id = new FixtureId(lent.id);
            Name = Lent.Text(lent.name);
            Kind = lent.kind;
            Offset = lent.offset;
            Yaw = lent.yaw;
            Openness = lent.openness;
            IsLocked = lent.is_locked;
            IsEnabled = lent.is_enabled;
        }
    }

    internal partial struct DenizenFixture : ILent<Fixture>
    {
        public Fixture Copy() => new Fixture(this);
    }
}
