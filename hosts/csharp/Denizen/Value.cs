using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Numerics;

namespace Denizen
{
    /// <summary>A variable, an argument or a detail of an event. All but the property of its kind are empty.</summary>
    public readonly struct Value
    {
        private readonly string? text;

        private Value(ValueKind kind, bool flag = false, double number = 0, string? text = null,
            Vector3 point = default, Id id = default) =>
            (Kind, Flag, Number, this.text, Point, Id) = (kind, flag, number, text, point, id);

        internal unsafe Value(in DenizenValue lent)
            : this((ValueKind)lent.kind, lent.flag, lent.number, Lent.Text(lent.text), lent.point, new Id(lent.id)) { }

        public ValueKind Kind { get; }
        public bool Flag { get; }
        public double Number { get; }
        public string Text => text ?? "";
        public Vector3 Point { get; }
        /// <summary>In an event, its number may instead be that of a projectile, an item, a scene or a key.</summary>
        public Id Id { get; }
        /// <summary>The same number, for an event's "order".</summary>
        public OrderId OrderId => new OrderId(Id.Number);
        /// <summary>The same number, for an event's "door".</summary>
        public FixtureId FixtureId => new FixtureId(Id.Number);

        public static implicit operator Value(bool flag) => new Value(ValueKind.Flag, flag: flag);
        public static implicit operator Value(double number) => new Value(ValueKind.Number, number: number);
        public static implicit operator Value(string text) => new Value(ValueKind.Text, text: text);
        public static implicit operator Value(Vector3 point) => new Value(ValueKind.Point, point: point);
        public static implicit operator Value(Id id) => new Value(ValueKind.Id, id: id);

        public override string ToString() => Kind switch
        {
            ValueKind.Flag => Flag.ToString(),
            ValueKind.Number => Number.ToString(CultureInfo.InvariantCulture),
            ValueKind.Point => Point.ToString("G", CultureInfo.InvariantCulture),
            ValueKind.Id => Id.ToString(),
            _ => Text,
        };

        internal unsafe DenizenValue Describe(Texts texts) => new DenizenValue
        {
            kind = (uint)Kind, flag = Flag, number = Number, text = texts.Hold(text), point = Point, id = Id.Number,
        };
    }

    /// <summary>Values by name.</summary>
    public readonly struct Fields : IEnumerable<KeyValuePair<string, Value>>
    {
        private readonly KeyValuePair<string, Value>[]? pairs;

        internal unsafe Fields(DenizenField* fields, nuint count) =>
            pairs = Lent.ToArray<DenizenField, KeyValuePair<string, Value>>(fields, count);

        private KeyValuePair<string, Value>[] Pairs => pairs ?? Array.Empty<KeyValuePair<string, Value>>();

        /// <summary>With none of this name, its kind is <see cref="ValueKind.Nothing"/>.</summary>
        public Value this[string name]
        {
            get
            {
                foreach (var pair in Pairs)
                {
                    if (pair.Key == name) return pair.Value;
                }
                return default;
            }
        }

        public IEnumerator<KeyValuePair<string, Value>> GetEnumerator() =>
            ((IEnumerable<KeyValuePair<string, Value>>)Pairs).GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    internal unsafe partial struct DenizenField : ILent<KeyValuePair<string, Value>>
    {
        public KeyValuePair<string, Value> Copy() => KeyValuePair.Create(Lent.Text(name), new Value(value));
    }
}
