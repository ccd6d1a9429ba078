using System;

namespace Denizen
{
    /// <summary>Copies what one of the library's reads lends into an array, which its next read overwrites.</summary>
    internal sealed unsafe class Reader<THandle, TLent, T> where THandle : Handle where TLent : unmanaged, ILent<T>
    {
        public delegate Status Lend(THandle handle, nuint itemSize, TLent** items, nuint* count);

        private readonly Lend lend;
        private T[] array = Array.Empty<T>();

        public Reader(Lend lend) => this.lend = lend;

        public ReadOnlySpan<T> Read(THandle handle)
        {
            using var loan = handle.Borrow();
            TLent* items;
            nuint count;
            Native.Check(lend(handle, Native.SizeOf<TLent>(), &items, &count));
            return Lent.Into(ref array, items, count);
        }
    }
}
