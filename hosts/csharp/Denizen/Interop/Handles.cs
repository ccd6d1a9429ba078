using System;
using System.Threading;
using Microsoft.Win32.SafeHandles;

namespace Denizen
{
    internal abstract class Handle : SafeHandleZeroOrMinusOneIsInvalid
    {
        protected Handle() : base(ownsHandle: true) { }

        /// <summary>If Mono finds one closed as it makes a call, it never lets go of the handles before that.</summary>
        public static T Open<T>(T handle) where T : Handle =>
            handle.IsClosed ? throw new ObjectDisposedException(handle.GetType().Name) : handle;

        /// <summary>Keeps what a read lends from being freed or overwritten until it has been copied.</summary>
        public Loan Borrow() => new Loan(this);

        internal readonly ref struct Loan
        {
            private readonly Handle lender;

            public Loan(Handle lender)
            {
                var isHeld = false;
                lender.DangerousAddRef(ref isHeld);
                Monitor.Enter(lender);
                this.lender = lender;
            }

            public void Dispose()
            {
                Monitor.Exit(lender);
                lender.DangerousRelease();
            }
        }

        protected abstract void Free(IntPtr pointer);

        protected sealed override bool ReleaseHandle()
        {
            Free(handle);
            return true;
        }
    }

    internal sealed unsafe class LevelHandle : Handle
    {
        protected override void Free(IntPtr pointer) => Native.denizen_level_free((DenizenLevel*)pointer);
    }

    internal sealed unsafe class ProjectHandle : Handle
    {
        protected override void Free(IntPtr pointer) => Native.denizen_project_free((DenizenProject*)pointer);
    }

    internal sealed unsafe class WorldHandle : Handle
    {
        protected override void Free(IntPtr pointer) => Native.denizen_world_free((DenizenWorld*)pointer);
    }

    internal sealed unsafe class SnapshotHandle : Handle
    {
        protected override void Free(IntPtr pointer) => Native.denizen_snapshot_free((DenizenSnapshot*)pointer);
    }

    internal sealed unsafe class ObserverHandle : Handle
    {
        protected override void Free(IntPtr pointer) => Native.denizen_observer_free((DenizenObserver*)pointer);
    }

    internal sealed unsafe class MirrorHandle : Handle
    {
        protected override void Free(IntPtr pointer) => Native.denizen_mirror_free((DenizenMirror*)pointer);
    }
}
