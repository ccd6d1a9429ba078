using System;
using System.Collections.Generic;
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
        internal readonly WorldHandle Handle;

        internal World(WorldHandle handle) => Handle = handle;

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
        public void Step() => EndStep(denizen_world_step(Handle));

        /// <summary>Runs the ticks that are due after a frame of this length, and returns how many.</summary>
        public int Advance(float seconds)
        {
            uint ticks;
            EndStep(denizen_world_advance(Handle, seconds, &ticks));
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

        public void Dispose() => Handle.Dispose();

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
        internal readonly SnapshotHandle Handle;

        internal Snapshot(SnapshotHandle handle) => Handle = handle;

        public void Dispose() => Handle.Dispose();
    }
}
