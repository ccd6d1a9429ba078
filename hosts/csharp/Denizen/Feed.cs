using System;
using System.Numerics;
using static Denizen.Native;

namespace Denizen
{
    /// <summary>What an observer sends.</summary>
    public struct ObserverOptions
    {
        /// <summary>It sees only those whose visibility masks share a bit with this: all by default.</summary>
        public uint Phases { get; set; }
        /// <summary>It also sends the events that only explain, such as states and faults.</summary>
        public bool SendsReasons { get; set; }
    }

    /// <summary>Makes one client's feed. It sees the whole world until it is given a view.</summary>
    public sealed unsafe class Observer : IDisposable
    {
        private readonly ObserverHandle handle;

        public Observer(ObserverOptions options = default)
        {
            var desc = new DenizenObserverDesc
            {
                size = SizeOf<DenizenObserverDesc>(), phases = options.Phases, sends_reasons = options.SendsReasons,
            };
            Check(denizen_observer_new(&desc, out handle));
        }

        /// <summary>From now on it sees only what is within a radius of a point, on the ground plane.</summary>
        public void SetView(Vector3 centre, float radius) => Check(denizen_observer_set_view(handle, centre, radius));

        /// <summary>Makes the next update hold everything, for a client that has lost one, or after a load.</summary>
        public void Restart() => Check(denizen_observer_restart(handle));

        /// <summary>Keeps the last step's events. Call it after each step that is not followed by an update.</summary>
        public void Follow(World world) => Check(denizen_observer_follow(handle, world.Handle));

        /// <summary>The bytes to send after a step: its events, those that were kept, and what has changed.</summary>
        public byte[] Update(World world)
        {
            using var loan = handle.Borrow();
            void* bytes;
            nuint length;
            Check(denizen_observer_update(handle, world.Handle, &bytes, &length));
            return Lent.Bytes(bytes, length);
        }

        public void Dispose() => handle.Dispose();
    }

    /// <summary>What a client knows of a world, from an observer's updates. It needs no project.</summary>
    public sealed unsafe class Mirror : IDisposable
    {
        private readonly MirrorHandle handle;
        private readonly Reader<MirrorHandle, DenizenFigure, Figure> figures = new(denizen_mirror_figures);
        private readonly Reader<MirrorHandle, DenizenProjectile, Projectile> projectiles = new(denizen_mirror_projectiles);
        private readonly Reader<MirrorHandle, DenizenSolid, Solid> solids = new(denizen_mirror_solids);
        private readonly Reader<MirrorHandle, DenizenEvent, Event> events = new(denizen_mirror_events);

        public Mirror() => Check(denizen_mirror_new(out handle));

        /// <summary>The ticks that the world had run at the last update.</summary>
        public ulong Tick
        {
            get
            {
                ulong tick;
                Check(denizen_mirror_tick(handle, &tick));
                return tick;
            }
        }

        /// <summary>Takes in an update. One that is damaged or out of order is refused: restart its observer.</summary>
        public void Apply(ReadOnlySpan<byte> update)
        {
            fixed (byte* bytes = update) Check(denizen_mirror_apply(handle, bytes, (nuint)update.Length));
        }

        /// <summary>Everyone in view, in order of id.</summary>
        public ReadOnlySpan<Figure> ReadFigures() => figures.Read(handle);

        /// <summary>The projectiles in view.</summary>
        public ReadOnlySpan<Projectile> ReadProjectiles() => projectiles.Read(handle);

        /// <summary>The doors, platforms, walls and obstacles in view.</summary>
        public ReadOnlySpan<Solid> ReadSolids() => solids.Read(handle);

        /// <summary>What happened in view, between the last update and the one before.</summary>
        public ReadOnlySpan<Event> ReadEvents() => events.Read(handle);

        public void Dispose() => handle.Dispose();
    }
}
