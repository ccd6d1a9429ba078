using System;

namespace Denizen
{
    /// <summary>An NPC or an actor. The default is nobody.</summary>
    public readonly struct Id : IEquatable<Id>
    {
        public Id(ulong number) => Number = number;

        public ulong Number { get; }
        public bool IsNobody => Number == 0;

        public bool Equals(Id other) => Number == other.Number;
        public override bool Equals(object? other) => other is Id id && Equals(id);
        public override int GetHashCode() => Number.GetHashCode();
        public override string ToString() => Number.ToString();
        public static bool operator ==(Id left, Id right) => left.Equals(right);
        public static bool operator !=(Id left, Id right) => !left.Equals(right);
    }

    /// <summary>A door, a platform, a wall, a link or an obstacle.</summary>
    public readonly struct FixtureId : IEquatable<FixtureId>
    {
        public FixtureId(ulong number) => Number = number;

        public ulong Number { get; }

        public bool Equals(FixtureId other) => Number == other.Number;
        public override bool Equals(object? other) => other is FixtureId id && Equals(id);
        public override int GetHashCode() => Number.GetHashCode();
        public override string ToString() => Number.ToString();
        public static bool operator ==(FixtureId left, FixtureId right) => left.Equals(right);
        public static bool operator !=(FixtureId left, FixtureId right) => !left.Equals(right);
    }

    /// <summary>A spawn point.</summary>
    public readonly struct SpawnPointId : IEquatable<SpawnPointId>
    {
        public SpawnPointId(ulong number) => Number = number;

        public ulong Number { get; }

        public bool Equals(SpawnPointId other) => Number == other.Number;
        public override bool Equals(object? other) => other is SpawnPointId id && Equals(id);
        public override int GetHashCode() => Number.GetHashCode();
        public override string ToString() => Number.ToString();
        public static bool operator ==(SpawnPointId left, SpawnPointId right) => left.Equals(right);
        public static bool operator !=(SpawnPointId left, SpawnPointId right) => !left.Equals(right);
    }

    /// <summary>An order that has been given.</summary>
    public readonly struct OrderId : IEquatable<OrderId>
    {
        public OrderId(ulong number) => Number = number;

        public ulong Number { get; }

        public bool Equals(OrderId other) => Number == other.Number;
        public override bool Equals(object? other) => other is OrderId id && Equals(id);
        public override int GetHashCode() => Number.GetHashCode();
        public override string ToString() => Number.ToString();
        public static bool operator ==(OrderId left, OrderId right) => left.Equals(right);
        public static bool operator !=(OrderId left, OrderId right) => !left.Equals(right);
    }

    /// <summary>One run of one of the game's tasks.</summary>
    public readonly struct TaskId : IEquatable<TaskId>
    {
        public TaskId(Id npc, uint serial) => (Npc, Serial) = (npc, serial);

        public Id Npc { get; }
        public uint Serial { get; }

        public bool Equals(TaskId other) => Npc == other.Npc && Serial == other.Serial;
        public override bool Equals(object? other) => other is TaskId id && Equals(id);
        public override int GetHashCode() => HashCode.Combine(Npc, Serial);
        public override string ToString() => $"{Npc}/{Serial}";
        public static bool operator ==(TaskId left, TaskId right) => left.Equals(right);
        public static bool operator !=(TaskId left, TaskId right) => !left.Equals(right);
    }
}
