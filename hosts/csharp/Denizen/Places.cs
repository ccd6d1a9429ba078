using System.Numerics;
using static Denizen.Native;

namespace Denizen
{
    /// <summary>Something solid that the game adds and moves. Its origin is the middle of its base.</summary>
    public readonly struct Obstacle
    {
        internal readonly Vector3 Extent;
        internal readonly float Radius;
        internal readonly bool IsSeeThrough;

        private Obstacle(Vector3 extent, float radius, bool isSeeThrough) =>
            (Extent, Radius, IsSeeThrough) = (extent, radius, isSeeThrough);

        /// <summary>A box of this width, height and depth.</summary>
        public static Obstacle Block(Vector3 size) => new Obstacle(size, 0, false);

        /// <summary>An upright cylinder.</summary>
        public static Obstacle Cylinder(float radius, float height) =>
            new Obstacle(new Vector3(0, height, 0), radius, false);

        /// <summary>A copy that lets sight through, as a fence does.</summary>
        public Obstacle SeeThrough() => new Obstacle(Extent, Radius, true);
    }

    /// <summary>Limits on a path, in metres. Those that are left alone are the kind's.</summary>
    public struct PathOptions
    {
        /// <summary>Whose body and options to use. By default it is the level's usual body, which only walks.</summary>
        public string? Kind { get; set; }
        public float MaxClimb { get; set; }
        public float MaxDrop { get; set; }
        public float MaxJump { get; set; }
        public float MaxDistance { get; set; }
        /// <summary>It goes as near as it can to a goal that is out of reach.</summary>
        public bool AllowsPartial { get; set; }
        /// <summary>It searches longer for a shorter path.</summary>
        public bool IsShortest { get; set; }
    }

    public sealed unsafe partial class World
    {
        /// <summary>Adds an obstacle. It blocks sight at once, and paths from the next step.</summary>
        public FixtureId AddObstacle(Obstacle obstacle, Vector3 at, float yaw = 0)
        {
            var desc = new DenizenObstacleDesc
            {
                size = SizeOf<DenizenObstacleDesc>(), position = at, yaw = yaw, extent = obstacle.Extent,
                radius = obstacle.Radius, is_see_through = obstacle.IsSeeThrough,
            };
            ulong fixture;
            Check(denizen_world_add_obstacle(Handle, &desc, &fixture));
            return new FixtureId(fixture);
        }

        /// <summary>Moves an obstacle. NPCs in its way are pushed out.</summary>
        public void MoveObstacle(FixtureId obstacle, Vector3 to, float yaw = 0) =>
            Check(denizen_world_move_obstacle(Handle, obstacle.Number, to, yaw));

        /// <summary>Removes an obstacle or a door, even one of the level's.</summary>
        public void Remove(FixtureId fixture) => Check(denizen_world_remove_fixture(Handle, fixture.Number));

        /// <summary>Works a door, a platform, a wall or a link. Paths heed it from the next step.</summary>
        public void Operate(FixtureId fixture, Operation operation) =>
            Check(denizen_world_operate(Handle, fixture.Number, (uint)operation));

        /// <summary>Finds a path. That there is none is no failure: see the route's status.</summary>
        public Route FindPath(Vector3 from, Vector3 to, PathOptions options = default)
        {
            using var texts = new Texts();
            using var loan = Handle.Borrow();
            var desc = new DenizenPathDesc
            {
                size = SizeOf<DenizenPathDesc>(), kind = texts.Hold(options.Kind), from = from, to = to,
                max_climb = options.MaxClimb, max_drop = options.MaxDrop, max_jump = options.MaxJump,
                max_distance = options.MaxDistance, allows_partial = options.AllowsPartial,
                is_shortest = options.IsShortest,
            };
            DenizenPath path;
            Check(denizen_world_path(Handle, &desc, SizeOf<DenizenPath>(), SizeOf<DenizenPathPoint>(), &path));
            return new Route(path);
        }

        /// <summary>The nearest point at which a kind, or else the usual body, can stand.</summary>
        public Vector3? FindNearestPoint(Vector3 point, string? kind = null)
        {
            bool isFound;
            DenizenVec3 nearest;
            Check(denizen_world_nearest_point(Handle, kind, point, &isFound, &nearest));
            return isFound ? nearest : (Vector3?)null;
        }

        /// <summary>Whether nothing that blocks sight stands between two points.</summary>
        public bool HasClearLine(Vector3 from, Vector3 to)
        {
            bool isClear;
            Check(denizen_world_has_clear_line(Handle, from, to, &isClear));
            return isClear;
        }
    }
}
