using System;
using static Denizen.Native;

namespace Denizen
{
    // Each Read method fills an array of its own, which its next call overwrites.
    public sealed unsafe partial class World
    {
        private Someone[] everyone = Array.Empty<Someone>();
        private Pose[] poses = Array.Empty<Pose>();
        private Projectile[] projectiles = Array.Empty<Projectile>();
        private Fixture[] fixtures = Array.Empty<Fixture>();
        private Event[] events = Array.Empty<Event>();
        private Request[] requests = Array.Empty<Request>();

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

        public Someone Get(Id id)
        {
            using var loan = Handle.Borrow();
            DenizenSomeone someone;
            Check(denizen_world_someone(Handle, id.Number, SizeOf<DenizenSomeone>(), &someone));
            return new Someone(someone);
        }

        /// <summary>Every NPC and actor, living or dead.</summary>
        public ReadOnlySpan<Someone> ReadEveryone()
        {
            using var loan = Handle.Borrow();
            DenizenSomeone* items;
            nuint count;
            Check(denizen_world_everyone(Handle, SizeOf<DenizenSomeone>(), &items, &count));
            return Lent.Into(ref everyone, items, count);
        }

        /// <summary>How to draw every NPC that is not dormant.</summary>
        public ReadOnlySpan<Pose> ReadPoses()
        {
            using var loan = Handle.Borrow();
            DenizenPose* items;
            nuint count;
            Check(denizen_world_poses(Handle, SizeOf<DenizenPose>(), &items, &count));
            return Lent.Into(ref poses, items, count);
        }

        /// <summary>Every projectile, oldest first.</summary>
        public ReadOnlySpan<Projectile> ReadProjectiles()
        {
            using var loan = Handle.Borrow();
            DenizenProjectile* items;
            nuint count;
            Check(denizen_world_projectiles(Handle, SizeOf<DenizenProjectile>(), &items, &count));
            return Lent.Into(ref projectiles, items, count);
        }

        /// <summary>Every door, platform, wall, link and obstacle.</summary>
        public ReadOnlySpan<Fixture> ReadFixtures()
        {
            using var loan = Handle.Borrow();
            DenizenFixture* items;
            nuint count;
            Check(denizen_world_fixtures(Handle, SizeOf<DenizenFixture>(), &items, &count));
            return Lent.Into(ref fixtures, items, count);
        }

        /// <summary>What happened in the last step or advance, and through the inputs before it, in order.</summary>
        public ReadOnlySpan<Event> ReadEvents()
        {
            using var loan = Handle.Borrow();
            DenizenEvent* items;
            nuint count;
            Check(denizen_world_events(Handle, SizeOf<DenizenEvent>(), &items, &count));
            return Lent.Into(ref events, items, count);
        }

        /// <summary>The game's tasks that the last step or advance started and stopped, in order.</summary>
        public ReadOnlySpan<Request> ReadRequests()
        {
            using var loan = Handle.Borrow();
            DenizenRequest* items;
            nuint count;
            Check(denizen_world_requests(Handle, SizeOf<DenizenRequest>(), &items, &count));
            return Lent.Into(ref requests, items, count);
        }
    }
}
