using System;

namespace Denizen
{
    /// <summary>
    /// Denizen refused a call. Unless the status is <see cref="Status.Internal"/>, no world has changed.
    /// </summary>
    public sealed class DenizenException : Exception
    {
        internal DenizenException(Status status, string message) : base(message) => Status = status;

        public Status Status { get; }
    }
}
