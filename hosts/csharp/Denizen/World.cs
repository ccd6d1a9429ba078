using System;
using System.Collections.Generic;
using System.Numerics;
using static Denizen.Native;

namespace Denizen
{
    /// <summary>
    /// One running world, for one thread at a time. Lengths are in metres, with Y up and right-handed axes. A yaw is
    /// in degrees anticlockwise from +X, seen from above. Each Read method fills an array of its own, which its next
    /// call overwrites.
    /// </summary>
    public sealed unsafe partial class World : IDisposable
    {
        private readonly WorldHandle handle;

        internal World(WorldHandle handle) => this.handle = handle;

        internal WorldHandle Handle => Denizen.Handle.Open(handle);

        /// <summary>Its time now.</summary>
        public Clock Clock
        {
            get
            {
                DenizenClock clock;
                Check(denizen_world_clock(Handle, SizeOf<DenizenClock>(), &clock));
                return new Clock(clock);
            }
        }

        /// <summary>Runs one tick, even if the inspector has paused.</summary>
        public void Step()
        {
            var outer = BeginStep();
            try { EndStep(denizen_world_step(Handle)); }
            finally { stepping = outer; }
        }

        /// <summary>Runs the ticks that are due after a frame of this length, and returns how many.</summary>
        public int Advance(float seconds)
        {
            uint ticks;
            var outer = BeginStep();
            try { EndStep(denizen_world_advance(Handle, seconds, &ticks)); }
            finally { stepping = outer; }
            return (int)ticks;
        }

        /// <summary>Worlds of one project that agree on this after a step will run on alike.</summary>
        public ulong ComputeStateHash()
        {
            ulong hash;
            Check(denizen_world_state_hash(Handle, &hash));
            return hash;
        }

        /// <summary>Copies its state, for <see cref="Restore"/>.</summary>
        public Snapshot TakeSnapshot()
        {
            Check(denizen_snapshot_new(Handle, out var snapshot));
            return new Snapshot(snapshot);
        }

        /// <summary>Overwrites a snapshot, reusing its memory. A ring of them makes rollback cheap.</summary>
        public void TakeSnapshot(Snapshot into) => Check(denizen_world_snapshot_into(Handle, into.Handle));

        /// <summary>Goes back, or forward, to a snapshot of any world of the same project.</summary>
        public void Restore(Snapshot snapshot) => Check(denizen_world_restore(Handle, snapshot.Handle));

        /// <summary>Every later release loads it, even after kinds, spawns or the level have been edited.</summary>
        public byte[] Save()
        {
            using var loan = Handle.Borrow();
            void* bytes;
            nuint length;
            Check(denizen_world_save(Handle, &bytes, &length));
            return Lent.Bytes(bytes, length);
        }

        /// <summary>Replaces all that is in the world with a save, and returns what no longer matched.</summary>
        public IReadOnlyList<Problem> Load(ReadOnlySpan<byte> save)
        {
            fixed (byte* bytes = save) Check(denizen_world_load(Handle, bytes, (nuint)save.Length));
            return LastProblems();
        }

        /// <summary>Takes a living NPC out of the world, as bytes for <see cref="PutNpc"/>.</summary>
        public byte[] TakeNpc(Id npc)
        {
            using var loan = Handle.Borrow();
            void* bytes;
            nuint length;
            Check(denizen_world_take_npc(Handle, npc.Number, &bytes, &length));
            return Lent.Bytes(bytes, length);
        }

        /// <summary>Brings in an NPC that was taken from any world, less what this project has no place for.</summary>
        public (Id Npc, IReadOnlyList<Problem> Problems) PutNpc(ReadOnlySpan<byte> npc, Vector3 at, float yaw = 0)
        {
            ulong id;
            fixed (byte* bytes = npc) Check(denizen_world_put_npc(Handle, bytes, (nuint)npc.Length, at, yaw, &id));
            return (new Id(id), LastProblems());
        }

        /// <summary>Goes on with another build of its project, and returns what had to restart.</summary>
        public IReadOnlyList<Problem> Reload(Project project)
        {
            Check(denizen_world_reload(Handle, project.Handle));
            return LastProblems();
        }

        /// <summary>Serves the inspector on loopback, by default at a free port, and returns its address.</summary>
        public Uri AttachInspector(ushort port = 0)
        {
            using var loan = Handle.Borrow();
            byte* url;
            Check(denizen_world_attach_inspector(Handle, port, &url));
            return new Uri(Lent.Text(url));
        }

        /// <summary>Stops serving the inspector.</summary>
        public void DetachInspector() => Check(denizen_world_detach_inspector(Handle));

        public void Dispose() => handle.Dispose();

        private Problem[] LastProblems()
        {
            using var loan = Handle.Borrow();
            DenizenProblem* problems;
            nuint count;
            Check(denizen_world_problems(Handle, SizeOf<DenizenProblem>(), &problems, &count));
            return Lent.ToArray<DenizenProblem, Problem>(problems, count);
        }
    }

    /// <summary>A world's state in memory.</summary>
    public sealed class Snapshot : IDisposable
    {
        private readonly SnapshotHandle handle;

        internal Snapshot(SnapshotHandle handle) => this.handle = handle;

        internal SnapshotHandle Handle => Denizen.Handle.Open(handle);

        public void Dispose() => handle.Dispose();
    }
}
