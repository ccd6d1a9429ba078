using System;
using System.Collections.Generic;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Denizen
{
    /// <summary>Holds the text and the fields that a description points to, for the length of a call.</summary>
    internal sealed unsafe class Texts : IDisposable
    {
        private readonly List<IntPtr> held = new List<IntPtr>();

        public byte* Hold(string? text)
        {
            if (text == null) return null;
            held.Add(Marshal.StringToCoTaskMemUTF8(text));
            return (byte*)held[held.Count - 1];
        }

        public T* Room<T>(int count) where T : unmanaged
        {
            held.Add(Marshal.AllocCoTaskMem(sizeof(T) * Math.Max(count, 1)));
            return (T*)held[held.Count - 1];
        }

        public void Dispose() => held.ForEach(Marshal.FreeCoTaskMem);
    }

    internal partial struct DenizenVec3
    {
        public static implicit operator DenizenVec3(Vector3 it) => new DenizenVec3 { x = it.X, y = it.Y, z = it.Z };

        public static implicit operator Vector3(DenizenVec3 it) => new Vector3(it.x, it.y, it.z);
    }

    internal static unsafe partial class Native
    {
        public static nuint SizeOf<T>() where T : unmanaged => (nuint)sizeof(T);

        public static void Check(Status status)
        {
            if (status != Status.Ok) throw new DenizenException(status, Lent.Text(denizen_last_error()));
        }
    }
}
