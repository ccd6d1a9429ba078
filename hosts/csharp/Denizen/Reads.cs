using System;
using static Denizen.Native;

namespace Denizen
{
    public sealed unsafe partial class World
    {
        private readonly Reader<WorldHandle, DenizenSomeone, Someone> everyone = new(denizen_world_everyone);
        private readonly Reader<WorldHandle, DenizenPose, Pose> poses = new(denizen_world_poses);
        private readonly Reader<WorldHandle, DenizenProjectile, Projectile> projectiles = new(denizen_world_projectiles);
        private readonly Reader<WorldHandle, DenizenFixture, Fixture> fixtures = new(denizen_world_fixtures);
        private readonly Reader<WorldHandle, DenizenEvent, Event> events = new(denizen_world_events);
        private readonly Reader<WorldHandle, DenizenRequest, Request> requests = new(denizen_world_requests);

        /// <summary>The first NPC or actor with this name, or nobody.</summary>
        public Id Find(string name)
        {
            ulong id;
            Check(denizen_world_find(Handle, name, &id));
            return new Id(id);
        }

        /// <summary>The first NPC or actor with this key, or nobody.</summary>
        public Id FindKey(ulong key)
        {
            ulong id;
            Check(denizen_world_find_key(Handle, key, &id));
            return new Id(id);
        }

        /// <summary>An NPC or an actor, as of the last tick.</summary>
        public Someone Get(Id id)
        {
            using var loan = Handle.Borrow();
            DenizenSomeone someone;
            Check(denizen_world_someone(Handle, id.Number, SizeOf<DenizenSomeone>(), &someone));
            return new Someone(someone);
        }

        /// <summary>Every NPC and actor, living or dead.</summary>
        public ReadOnlySpan<Someone> ReadEveryone() => everyone.Read(Handle);

        /// <summary>How to draw every NPC that is not dormant.</summary>
        public ReadOnlySpan<Pose> ReadPoses() => poses.Read(Handle);

        /// <summary>Every projectile, oldest first.</summary>
        public ReadOnlySpan<Projectile> ReadProjectiles() => projectiles.Read(Handle);

        /// <summary>Every door, platform, wall, link and obstacle.</summary>
        public ReadOnlySpan<Fixture> ReadFixtures() => fixtures.Read(Handle);

        /// <summary>What happened in the last step or advance, and through the inputs before it, in order.</summary>
        public ReadOnlySpan<Event> ReadEvents() => events.Read(Handle);

        /// <summary>The game's tasks that the last step or advance started and stopped, in order.</summary>
        public ReadOnlySpan<Request> ReadRequests() => requests.Read(Handle);
    }
}
