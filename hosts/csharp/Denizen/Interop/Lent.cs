using System;
using System.Text;

namespace Denizen
{
    /// <summary>A struct of the library's, which may point into lent memory.</summary>
    internal interface ILent<out T>
    {
        T Copy();
    }

    /// <summary>Copies out of lent memory, so that no pointer outlives its loan.</summary>
    internal static unsafe class Lent
    {
        private const int CacheSlots = 4096;
        private const int LongestCached = 128;

        // The same few names come in every frame, so a steady read allocates nothing. Entries never change, so a race
        // between threads costs only a miss.
        private static readonly Entry?[] cache = new Entry?[CacheSlots];

        private sealed class Entry
        {
            public readonly byte[] Bytes;
            public readonly string Text;

            public Entry(ReadOnlySpan<byte> bytes) => (Bytes, Text) = (bytes.ToArray(), Encoding.UTF8.GetString(bytes));
        }

        private static Entry Cached(ReadOnlySpan<byte> bytes)
        {
            if (bytes.Length > LongestCached) return new Entry(bytes);
            var hash = 0u;
            foreach (var next in bytes) hash = unchecked(hash * 31 + next);
            ref var slot = ref cache[hash % CacheSlots];
            var entry = slot;
            return entry != null && bytes.SequenceEqual(entry.Bytes) ? entry : slot = new Entry(bytes);
        }

        public static string Text(byte* text)
        {
            var length = 0;
            while (text[length] != 0) length++;
            return length == 0 ? "" : Cached(new ReadOnlySpan<byte>(text, length)).Text;
        }

        public static ReadOnlyMemory<byte> FewBytes(byte* bytes, nuint count) =>
            count == 0 ? default : Cached(new ReadOnlySpan<byte>(bytes, (int)count)).Bytes;

        public static byte[] Bytes(void* bytes, nuint length) =>
            new ReadOnlySpan<byte>(bytes, checked((int)length)).ToArray();

        public static T[] ToArray<TLent, T>(TLent* items, nuint count) where TLent : unmanaged, ILent<T>
        {
            var array = Array.Empty<T>();
            Into(ref array, items, count);
            return array;
        }

        /// <summary>Reuses an array if that is long enough.</summary>
        public static ReadOnlySpan<T> Into<TLent, T>(ref T[] array, TLent* items, nuint count)
            where TLent : unmanaged, ILent<T>
        {
            var length = checked((int)count);
            if (array.Length < length) array = new T[Math.Max(length, array.Length * 2)];
            for (var index = 0; index < length; index++) array[index] = items[index].Copy();
            return array.AsSpan(0, length);
        }
    }

    internal unsafe partial struct DenizenName : ILent<string>
    {
        public string Copy() => Lent.Text(text);
    }
}
